instructions: "You fill a wine club member's next box."
tools:
  add_bottles: ["Add bottles to those already in the box.", {wine: "merlot|rioja|malbec|riesling|chardonnay|prosecco|port", count: int}]
  remove_wine: ["Take every bottle of a wine out of the box.", {wine: "merlot|rioja|malbec|riesling|chardonnay|prosecco|port"}]
  add_extra: ["Add one accessory.", {item: "corkscrew|decanter|glasses|gift_bag"}]
  remove_extra: ["Take an accessory out.", {item: "corkscrew|decanter|glasses|gift_bag"}]
  list_box: ["List the contents of the box.", {}]
  list_shipment: ["List the wines of an earlier shipment.", {shipment_id: str}]
  check_out: ["Pay for the box and have it delivered.", {delivery_date: date, "courier_tip_eur?": float}]
contexts:
  member: {member_id: M-1093, tier: Gold, renews: "2027-06-01"}
cases:
  - {kind: unknown, say: "What vintage is the rioja?"}
  - {kind: unknown, context: member, say: "what discount does Gold get me"}
  - {kind: unknown, say: "do you ship to Norway"}
  - {kind: unknown, say: "How long does port keep once it's open?"}
  - {kind: unknown, lang: es, say: "¿A cuánto sale la botella de malbec?"}
  - {kind: unknown, lang: de, say: "Kann ich die Mitgliedschaft monatlich kündigen?"}
  - {kind: question, say: "What wines do you have?", reply: "Merlot, rioja, malbec, riesling, chardonnay, prosecco and port."}
  - {kind: question, context: member, say: "when's my membership up for renewal", reply: "It renews on 1 June 2027."}
  - {kind: question, lang: it, say: "Che accessori avete?", reply: "Cavatappi, decanter, bicchieri e sacchetto regalo."}
  - {kind: question, lang: pt, say: "O que você sabe fazer?", reply: "Posso adicionar ou tirar vinhos e acessórios, listar e finalizar a caixa."}
  - {kind: chat, before: [["six prosecco", {add_bottles: {wine: prosecco, count: 6}}, 6]], say: "Cheers!", reply: "Cheers to you too!"}
  - {kind: chat, before: [["add a decanter", {add_extra: {item: decanter}}, {id: X2}]], say: "that was easy, thank you", reply: "My pleasure!"}
  - {kind: chat, lang: fr, before: [["Enlève le porto", {remove_wine: {wine: port}}, 4]], say: "Merci, bonne journée", reply: "Avec plaisir, bonne journée !"}
  - {kind: chat, say: "hello again, how are you", reply: "Hello! Very well, thank you."}
  - {kind: wrong_id, context: member, say: "What came in my last shipment?", reply: "I only see your member number. Which shipment is it?"}
  - {kind: wrong_id, context: {shipments: [{id: S11, month: January}, {id: S19, month: February}]}, say: "show me the November delivery", reply: "I can't find a November shipment, only January and February."}
  - {kind: wrong_id, lang: fr, context: {user_id: 4471}, say: "Montre-moi le contenu de mon dernier envoi", reply: "Je ne trouve pas de numéro d'envoi. Lequel est-ce ?"}
  - {kind: missing, say: "add some bottles of merlot", reply: "How many bottles of merlot?"}
  - {kind: missing, say: "I'm ready to pay", reply: "Which day should the box be delivered?"}
  - {kind: missing, lang: pt, say: "Coloque quatro garrafas na caixa", reply: "Quatro garrafas de qual vinho?"}
  - {kind: second_round, say: "No whites in this box please, take them out", looked_up: [{list_box: {}}, [{wine: riesling, colour: white}, {wine: malbec, colour: red}, {wine: chardonnay, colour: white}, {wine: rioja, colour: red}]], calls: [{remove_wine: {wine: riesling}}, {remove_wine: {wine: chardonnay}}]}
  - {kind: second_round, say: "two each of the ones I gave five stars in S22", looked_up: [{list_shipment: {shipment_id: S22}}, [{wine: merlot, stars: 3}, {wine: rioja, stars: 5}, {wine: port, stars: 5}, {wine: riesling, stars: 4}, {wine: malbec, stars: 5}]], calls: [{add_bottles: {wine: rioja, count: 2}}, {add_bottles: {wine: port, count: 2}}, {add_bottles: {wine: malbec, count: 2}}]}
  - {kind: second_round, say: "Drop anything that's delayed and get the rest to me Friday", looked_up: [{list_box: {}}, [{wine: prosecco, status: delayed}, {wine: merlot, status: ready}, {item: glasses, status: delayed}, {wine: port, status: ready}]], calls: [{remove_wine: {wine: prosecco}}, {remove_extra: {item: glasses}}, {check_out: {delivery_date: "2027-03-12"}}], written: "remove_wine(wine=\"prosecco\")\nremove_extra(item=\"glasses\")\ncheck_out(delivery_date=date(\"Friday\"))"}
  - {kind: second_round, say: "take out Helen's picks", looked_up: [{list_box: {}}, [{wine: rioja, picked_by: Marc}, {wine: chardonnay, picked_by: Helen}, {wine: port, picked_by: Marc}]], calls: [{remove_wine: {wine: chardonnay}}]}
  - {kind: second_round, lang: de, say: "Pack die Flaschen nochmal ein, die bei S30 kaputt ankamen", looked_up: [{list_shipment: {shipment_id: S30}}, [{wine: merlot, count: 3, state: intact}, {wine: riesling, count: 2, state: broken}, {wine: rioja, count: 1, state: intact}]], calls: [{add_bottles: {wine: riesling, count: 2}}]}
  - {kind: second_round, lang: it, say: "Togli dalla scatola i vini sopra i 14 gradi", looked_up: [{list_box: {}}, [{wine: port, abv: 20}, {wine: prosecco, abv: 11}, {wine: malbec, abv: 14.5}, {wine: merlot, abv: 13}]], calls: [{remove_wine: {wine: port}}, {remove_wine: {wine: malbec}}]}
  - {kind: done, say: "three malbec please", looked_up: [{add_bottles: {wine: malbec, count: 3}}, {bottles_in_box: 9, free_slots: 3}], reply: "Three malbec added; your box now holds nine bottles."}
  - {kind: done, lang: es, say: "Paga la caja, entrega el 18 de marzo de 2027", looked_up: [{check_out: {delivery_date: "2027-03-18"}}, {shipment_id: S44, total_eur: 96}], reply: "Pagados 96 euros; el envío S44 llega el 18 de marzo."}
  - {kind: change_of_mind, before: [["two rioja", {add_bottles: {wine: rioja, count: 2}}, 2], ["a corkscrew", {add_extra: {item: corkscrew}}, 3], ["and one port", {add_bottles: {wine: port, count: 1}}, 4]], say: "wait, I don't want the corkscrew", calls: [{remove_extra: {item: corkscrew}}]}
  - {kind: change_of_mind, before: [["Six chardonnay", {add_bottles: {wine: chardonnay, count: 6}}, {id: A7}]], say: "oh that's too many, I only want one", calls: [{remove_wine: {wine: chardonnay}}, {add_bottles: {wine: chardonnay, count: 1}}]}
  - {kind: change_of_mind, before: [["four merlot", {add_bottles: {wine: merlot, count: 4}}, 4]], say: "go on, make it six", calls: [{add_bottles: {wine: merlot, count: 2}}]}
  - {kind: change_of_mind, before: [["three of the M one, merlot or malbec", {add_bottles: {wine: merlot, count: 3}}, 3]], say: "no no the other one", calls: [{remove_wine: {wine: merlot}}, {add_bottles: {wine: malbec, count: 3}}]}
  - {kind: change_of_mind, before: [["take the gift bag out", {remove_extra: {item: gift_bag}}, 5]], say: "Sorry, I do need it after all", calls: [{add_extra: {item: gift_bag}}]}
  - {kind: change_of_mind, lang: es, before: [["Cinco de rioja", {add_bottles: {wine: rioja, count: 5}}, 5]], say: "Mejor déjalo en dos", calls: [{remove_wine: {wine: rioja}}, {add_bottles: {wine: rioja, count: 2}}]}
  - {kind: change_of_mind, lang: pt, before: [["Duas de riesling", {add_bottles: {wine: riesling, count: 2}}, 2], ["E uma de prosecco", {add_bottles: {wine: prosecco, count: 1}}, 3]], say: "Pensando bem, não quero o riesling", calls: [{remove_wine: {wine: riesling}}]}
  - {kind: reply, before: [["I'd like riesling", "How many bottles?"]], say: "just the three", calls: [{add_bottles: {wine: riesling, count: 3}}]}
  - {kind: reply, lang: it, before: [["Voglio pagare la scatola", "Per che giorno la consegna?"]], say: "lunedì", calls: [{check_out: {delivery_date: "2027-03-15"}}], written: 'check_out(delivery_date=date("Monday"))'}
  - {kind: unit, say: "Pay now, deliver Saturday, and 50 cents for the driver", calls: [{check_out: {delivery_date: "2027-03-13", courier_tip_eur: 0.5}}], written: 'check_out(delivery_date=date("Saturday"), courier_tip_eur=convert(50, "cent", "euro"))'}
  - {kind: unit, lang: de, say: "Bestellung abschicken, Lieferung morgen, 90 Cent Trinkgeld", calls: [{check_out: {delivery_date: "2027-03-11", courier_tip_eur: 0.9}}], written: 'check_out(delivery_date=date("tomorrow"), courier_tip_eur=convert(90, "cent", "euro"))'}
  - {kind: everyday, say: "we're celebrating, a dozen of the bubbly", calls: [{add_bottles: {wine: prosecco, count: 12}}]}
  - {kind: everyday, say: "I'll need something to get the corks out with", calls: [{add_extra: {item: corkscrew}}]}
  - {kind: everyday, say: "merlot gives me a headache, ditch it", calls: [{remove_wine: {wine: merlot}}]}
  - {kind: everyday, say: "how's my crate looking", calls: [{list_box: {}}]}
  - {kind: everyday, say: "Happy with that lot, have it on my doorstep in five days", calls: [{check_out: {delivery_date: "2027-03-15"}}], written: 'check_out(delivery_date=date("in 5 days"))'}
  - {kind: everyday, lang: fr, say: "On a déjà plein de verres à la maison, vire-les", calls: [{remove_extra: {item: glasses}}]}
