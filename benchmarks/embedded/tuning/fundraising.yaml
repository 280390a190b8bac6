instructions: "You help the volunteers of a charity keep track of pledges."
tools:
  pledges_list: ["List pledges with their ids.", {"donor?": str, "campaign?": "roof|library|playground|food_bank"}]
  pledges_create: ["Record a pledge.", {donor: str, amount_eur: float, "campaign?": "roof|library|playground|food_bank"}]
  pledges_set_amount: ["Change a pledge's amount.", {pledge_id: str, amount_eur: float}]
  pledges_cancel: ["Cancel a pledge.", {pledge_id: str}]
  pledges_remind: ["Send the donor a payment reminder.", {pledge_id: str, "send_on?": date}]
  pledges_mark_paid: ["Mark a pledge as paid.", {pledge_id: str}]
  receipts_resend: ["Email an issued tax receipt again.", {receipt_number: str}]
  raffle_set_price: ["Set the price of a raffle ticket.", {cents: "int: Euro cents"}]
contexts:
  drive: {campaign: roof, goal_eur: 20000, raised_eur: 8400, pledges: [{id: P1, donor: Hana Ito}, {id: P2, donor: Omar Said}]}
cases:
  - {kind: unknown, say: "Are donations from abroad tax deductible?"}
  - {kind: unknown, say: "what's our registered charity number"}
  - {kind: unknown, context: drive, say: "Which builder is doing the roof?"}
  - {kind: unknown, say: "how many raffle tickets are left"}
  - {kind: unknown, lang: it, say: "Qual è il primo premio della lotteria?"}
  - {kind: unknown, lang: fr, context: {volunteer_id: V9}, say: "J'ai fait combien d'heures de bénévolat cette année ?"}
  - {kind: question, say: "Which causes can people give to?", reply: "The roof, the library, the playground and the food bank."}
  - {kind: question, context: drive, say: "how much have we raised for the roof", reply: "8,400 euros so far, towards a goal of 20,000."}
  - {kind: question, lang: es, say: "¿Qué puedes hacer?", reply: "Gestiono promesas de donación, recordatorios, recibos y el precio de la rifa."}
  - {kind: question, say: "Has Ruth Adler paid?", looked_up: [{pledges_list: {donor: Ruth Adler}}, [{id: P14, amount_eur: 75, status: paid}]], reply: "Yes, Ruth Adler's 75 euro pledge is paid."}
  - {kind: chat, before: [["remind P3", {pledges_remind: {pledge_id: P3}}, {sent: 1}]], say: "brilliant thank you", reply: "You're welcome!"}
  - {kind: chat, before: [["Joe Kim pledged 500", {pledges_create: {donor: Joe Kim, amount_eur: 500}}, {id: P40}]], say: "People are so generous, aren't they", reply: "They really are!"}
  - {kind: chat, lang: de, before: [["P8 als bezahlt markieren", {pledges_mark_paid: {pledge_id: P8}}, 1]], say: "Danke dir, schönen Tag noch", reply: "Gern, dir auch einen schönen Tag!"}
  - {kind: chat, say: "Morning!", reply: "Good morning! What can I do for you?"}
  - {kind: wrong_id, context: {user_id: V-204, name: Carla Dunn}, say: "Send my tax receipt again", reply: "I can't see a receipt number. Which receipt is it?"}
  - {kind: wrong_id, say: "cancel Ivan's library pledge", looked_up: [{pledges_list: {campaign: library}}, [{id: P5, donor: Ann Lee}, {id: P6, donor: Raj Rao}, {id: P7, donor: Eva Berg}]], reply: "I found no library pledge from Ivan."}
  - {kind: wrong_id, lang: pt, context: {donor_id: DN-31, donor: Rui Matos}, say: "Reenvie o recibo dele", reply: "Não encontro o número do recibo. Qual é?"}
  - {kind: missing, say: "Mrs Patel wants to chip in for the playground", reply: "How much is Mrs Patel pledging?"}
  - {kind: missing, say: "put down a pledge of forty euros", reply: "Who is the pledge from?"}
  - {kind: missing, lang: it, say: "Cambia il prezzo dei biglietti della lotteria", reply: "Quanto deve costare un biglietto?"}
  - {kind: second_round, say: "Chase everyone who's overdue", looked_up: [{pledges_list: {}}, [{id: P10, status: overdue}, {id: P11, status: paid}, {id: P12, status: overdue}, {id: P13, status: open}, {id: P15, status: overdue}]], calls: [{pledges_remind: {pledge_id: P10}}, {pledges_remind: {pledge_id: P12}}, {pledges_remind: {pledge_id: P15}}]}
  - {kind: second_round, say: "on Friday nudge the roof donors who haven't paid", looked_up: [{pledges_list: {campaign: roof}}, [{id: P20, paid: true}, {id: P21, paid: false}, {id: P22, paid: true}, {id: P23, paid: false}]], calls: [{pledges_remind: {pledge_id: P21, send_on: "2027-03-12"}}, {pledges_remind: {pledge_id: P23, send_on: "2027-03-12"}}], written: "pledges_remind(pledge_id=\"P21\", send_on=date(\"Friday\"))\npledges_remind(pledge_id=\"P23\", send_on=date(\"Friday\"))"}
  - {kind: second_round, say: "Leo Marsh is pulling out, cancel whatever he hasn't paid yet", looked_up: [{pledges_list: {donor: Leo Marsh}}, [{id: P31, status: paid}, {id: P32, status: paid}, {id: P33, status: open}]], calls: [{pledges_cancel: {pledge_id: P33}}]}
  - {kind: second_round, say: "Mark the cash pledges for the food bank as paid", looked_up: [{pledges_list: {campaign: food_bank}}, [{id: P41, method: card}, {id: P42, method: cash}, {id: P43, method: transfer}, {id: P44, method: cash}, {id: P45, method: card}, {id: P46, method: cheque}]], calls: [{pledges_mark_paid: {pledge_id: P42}}, {pledges_mark_paid: {pledge_id: P44}}]}
  - {kind: second_round, lang: de, say: "Erinnere morgen alle mit Zusagen über 100 Euro", looked_up: [{pledges_list: {}}, [{id: P50, amount_eur: 40}, {id: P51, amount_eur: 250}, {id: P52, amount_eur: 80}]], calls: [{pledges_remind: {pledge_id: P51, send_on: "2027-03-11"}}], written: 'pledges_remind(pledge_id="P51", send_on=date("tomorrow"))'}
  - {kind: second_round, lang: es, say: "Anula las promesas que vencieron el año pasado", looked_up: [{pledges_list: {}}, [{id: P60, due: "2026-11-30"}, {id: P61, due: "2027-03-01"}, {id: P62, due: "2026-12-15"}, {id: P63, due: "2027-04-01"}]], calls: [{pledges_cancel: {pledge_id: P60}}, {pledges_cancel: {pledge_id: P62}}]}
  - {kind: done, say: "Log 60 euros from Tess Wong", looked_up: [{pledges_create: {donor: Tess Wong, amount_eur: 60}}, {id: P71, status: open}], reply: "Tess Wong's 60 euro pledge is recorded as P71."}
  - {kind: done, lang: fr, say: "Renvoie le reçu R-882", looked_up: [{receipts_resend: {receipt_number: R-882}}, {sent_to: "anne@example.com"}], reply: "Le reçu a été renvoyé à anne@example.com."}
  - {kind: change_of_mind, before: [["Sam Cole, 30 euros", {pledges_create: {donor: Sam Cole, amount_eur: 30}}, {id: A7}]], say: "make that fifty", calls: [{pledges_set_amount: {pledge_id: A7, amount_eur: 50}}]}
  - {kind: change_of_mind, before: [["20 from Bea", {pledges_create: {donor: Bea, amount_eur: 20}}, {id: P80}], ["35 from Kurt", {pledges_create: {donor: Kurt, amount_eur: 35}}, {id: P81}]], say: "wait, I didn't want Bea's in there", calls: [{pledges_cancel: {pledge_id: P80}}]}
  - {kind: change_of_mind, before: [["raffle tickets 80 cents", {raffle_set_price: {cents: 80}}, 80]], say: "hmm too steep, 60 cents", calls: [{raffle_set_price: {cents: 60}}]}
  - {kind: change_of_mind, context: {receipts: [{number: R-10, year: 2025}, {number: R-57, year: 2026}]}, before: [["resend the receipt", {receipts_resend: {receipt_number: R-57}}, 1]], say: "no, the other one", calls: [{receipts_resend: {receipt_number: R-10}}]}
  - {kind: change_of_mind, before: [["Raise P19 to 200", {pledges_set_amount: {pledge_id: P19, amount_eur: 200}}, {id: P19, previous_eur: 120}]], say: "oops, put it back to what it was", calls: [{pledges_set_amount: {pledge_id: P19, amount_eur: 120}}]}
  - {kind: change_of_mind, lang: pt, before: [["A Marta prometeu 100 euros", {pledges_create: {donor: Marta, amount_eur: 100}}, {id: P90}]], say: "Espera, são só dez", calls: [{pledges_set_amount: {pledge_id: P90, amount_eur: 10}}]}
  - {kind: change_of_mind, lang: fr, before: [["Note 45 euros pour Yves", {pledges_create: {donor: Yves, amount_eur: 45}}, {id: P93}]], say: "Non, oublie, je me suis trompée de liste", calls: [{pledges_cancel: {pledge_id: P93}}]}
  - {kind: reply, before: [["Dana Fox is giving to the library", "How much is she pledging?"]], say: "a hundred and twenty", calls: [{pledges_create: {donor: Dana Fox, amount_eur: 120, campaign: library}}]}
  - {kind: reply, lang: de, before: [["Schick die Spendenquittung nochmal", "Welche Nummer hat sie?"]], say: "R-314", calls: [{receipts_resend: {receipt_number: R-314}}]}
  - {kind: unit, say: "little Ollie pledged 50 cents, bless him, write it down", calls: [{pledges_create: {donor: Ollie, amount_eur: 0.5}}], written: 'pledges_create(donor="Ollie", amount_eur=convert(50, "cent", "euro"))'}
  - {kind: unit, lang: es, say: "Pon las papeletas de la rifa a 1,50 euros", calls: [{raffle_set_price: {cents: 150}}], written: 'raffle_set_price(cents=convert(1.5, "euro", "cent"))'}
  - {kind: everyday, say: "count Nora Bell in for 25 towards the playground", calls: [{pledges_create: {donor: Nora Bell, amount_eur: 25, campaign: playground}}]}
  - {kind: everyday, context: drive, say: "Omar's money just landed, tick him off", calls: [{pledges_mark_paid: {pledge_id: P2}}]}
  - {kind: everyday, context: drive, say: "give Hana a gentle poke", calls: [{pledges_remind: {pledge_id: P1}}]}
  - {kind: everyday, say: "Who's backing the food bank?", calls: [{pledges_list: {campaign: food_bank}}]}
  - {kind: everyday, lang: it, say: "La P27 è saltata, toglila di mezzo", calls: [{pledges_cancel: {pledge_id: P27}}]}
  - {kind: everyday, lang: pt, say: "O que é que a Sofia Reis já nos prometeu?", calls: [{pledges_list: {donor: Sofia Reis}}]}
