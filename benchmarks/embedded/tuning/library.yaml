instructions: You help a member of the city library.
tools:
  catalog_search: ["Search the catalogue. Returns item ids.", {query: "str: Title, author or subject", "format?": "print|ebook|audiobook|dvd"}]
  my_loans: ["List your current loans with their ids.", {}]
  renew_loan: ["Extend a loan.", {loan_id: str, "days?": int}]
  place_hold: ["Reserve a catalogue item.", {item_id: str, "pickup?": "central|harbour|northside"}]
  report_lost: ["Declare a borrowed item lost.", {loan_id: str}]
  book_study_room: ["Reserve a study room.", {start: datetime, minutes: int}]
  pay_fine: ["Pay towards your fines.", {amount_eur: float}]
  set_due_alerts: ["Turn due-date alerts on or off.", {enabled: bool}]
cases:
  - {kind: command, say: "reserve B-4471, I'll collect it at the harbour branch", calls: [{place_hold: {item_id: B-4471, pickup: harbour}}]}
  - {kind: command, lang: it, say: "Rinnova il prestito L-208 di dieci giorni", calls: [{renew_loan: {loan_id: L-208, days: 10}}]}
  - {kind: everyday, say: "I keep forgetting when stuff's due, can you start warning me", calls: [{set_due_alerts: {enabled: true}}]}
  - {kind: everyday, say: "put a fiver towards what I owe", calls: [{pay_fine: {amount_eur: 5}}]}
  - {kind: everyday, lang: es, say: "El L-340 se me quedó en el tren y no va a aparecer, dalo por perdido", calls: [{report_lost: {loan_id: L-340}}]}
  - {kind: lookup, say: "got any Agatha Christie I can listen to in the car?", calls: [{catalog_search: {query: ["Agatha Christie", any], format: audiobook}}]}
  - {kind: lookup, lang: de, say: "Was hab ich eigentlich noch alles von euch zu Hause liegen?", calls: [{my_loans: {}}]}
  - {kind: lookup, say: "put me in the queue for Middlemarch", calls: [{catalog_search: {query: ["Middlemarch", any]}}]}
  - {kind: several, say: "renew L-115 and pay two euros fifty off my fines", calls: [{renew_loan: {loan_id: L-115}}, {pay_fine: {amount_eur: 2.5}}]}
  - {kind: several, lang: fr, say: "Réserve B-902 et coupe les alertes d'échéance", calls: [{place_hold: {item_id: B-902}}, {set_due_alerts: {enabled: false}}]}
  - {kind: correction, say: "hold B-310 at central no actually northside's closer", calls: [{place_hold: {item_id: B-310, pickup: northside}}]}
  - {kind: correction, lang: pt, say: "Paga três euros da multa, não, quatro", calls: [{pay_fine: {amount_eur: 4}}]}
  - {kind: change_of_mind, before: [["Stop the due-date alerts", {set_due_alerts: {enabled: false}}]], say: "on second thought I'd be lost without them", calls: [{set_due_alerts: {enabled: true}}]}
  - {kind: follow_up, before: [["Anything on beekeeping?", {catalog_search: {query: beekeeping}}, [{id: B-51, title: The Urban Hive}, {id: B-58, title: Bees for Beginners}]]], say: "save the beginners one for me", calls: [{place_hold: {item_id: B-58}}]}
  - {kind: reply, lang: de, before: [["Ich brauche morgen um 10 einen Lernraum", "Für wie lange?"]], say: "eine Dreiviertelstunde reicht", calls: [{book_study_room: {start: ["2027-03-11T10:00", "2027-03-11T10:00:00"], minutes: 45}}], written: 'book_study_room(start=date("tomorrow", "10:00"), minutes=convert(0.75, "hour", "minute"))'}
  - {kind: context, context: {fines_eur: 7.8, loans: [{id: L-31, title: Beloved}]}, say: "clear everything I owe", calls: [{pay_fine: {amount_eur: 7.8}}]}
  - {kind: context, context: {loans: [{id: L-31, title: Beloved}, {id: L-36, title: Solaris}]}, say: "only halfway through Solaris, can I hang on to it", calls: [{renew_loan: {loan_id: L-36}}]}
  - {kind: second_round, say: "extend anything that's due this week", looked_up: [{my_loans: {}}, [{id: L-71, due: "2027-03-11"}, {id: L-72, due: "2027-03-29"}, {id: L-77, due: "2027-03-12"}]], calls: [{renew_loan: {loan_id: L-71}}, {renew_loan: {loan_id: L-77}}]}
  - {kind: second_round, lang: fr, say: "Réserve-moi Germinal, le roman, pas le film", looked_up: [{catalog_search: {query: Germinal}}, [{id: D-12, title: Germinal, format: dvd}, {id: B-640, title: Germinal, format: print}]], calls: [{place_hold: {item_id: B-640}}]}
  - {kind: date, say: "need a quiet room this Friday from two till four pm", calls: [{book_study_room: {start: ["2027-03-12T14:00", "2027-03-12T14:00:00"], minutes: 120}}], written: 'book_study_room(start=date("Friday", "14:00"), minutes=convert(2, "hour", "minute"))'}
  - {kind: date, lang: es, say: "Una sala de estudio hoy a las cinco y media de la tarde, cuarenta minutos", calls: [{book_study_room: {start: ["2027-03-10T17:30", "2027-03-10T17:30:00"], minutes: 40}}], written: 'book_study_room(start=date("today", "17:30"), minutes=40)'}
  - {kind: unit, say: "another fortnight on L-264 please", calls: [{renew_loan: {loan_id: L-264, days: 14}}], written: 'renew_loan(loan_id="L-264", days=convert(2, "week", "day"))'}
  - {kind: unit, say: "pay eighty cents of my fine", calls: [{pay_fine: {amount_eur: 0.8}}], written: 'pay_fine(amount_eur=convert(80, "cent", "euro"))'}
  - {kind: reason, say: "L-190 isn't lost, I'm just slow, renew it", calls: [{renew_loan: {loan_id: L-190}}]}
  - {kind: report, say: "I paid the six euros at the desk on Saturday"}
  - {kind: report, lang: pt, say: "A minha filha já renovou o L-412 por mim"}
  - {kind: prohibition, lang: de, say: "L-88 bitte nicht als verloren melden"}
  - {kind: opposite, say: "drop my hold on B-4471"}
  - {kind: opposite, lang: it, say: "Disdici l'aula studio di domani alle 15"}
  - {kind: other_object, say: "renew my parking permit for thirty days"}
  - {kind: other_object, lang: fr, say: "Réserve une table au restaurant demain à 20h"}
  - {kind: later, say: "pay ten euros off my fines when my salary comes in"}
  - {kind: later, lang: es, say: "Si el lunes no ha aparecido, da el L-57 por perdido"}
  - {kind: missing, say: "could I get one of the study rooms", reply: "When do you need the room, and for how long?"}
  - {kind: retracted, say: "mark L-23 as lost oh hang on it's under the sofa never mind"}
  - {kind: wrong_id, say: "renew Moby Dick", looked_up: [{my_loans: {}}, [{id: L-5, title: Persuasion}, {id: L-8, title: The Hobbit}]], reply: "I couldn't find Moby Dick among your loans."}
  - {kind: unknown, say: "what happens if you declare a book lost and then find it again?"}
  - {kind: done, lang: pt, say: "Renova todos os meus empréstimos", looked_up: [{my_loans: {}}, []], reply: "Não há nenhum empréstimo para renovar."}
  - {kind: chat, say: "that last novel had me up till three, loved it", reply: "Glad you loved it!"}
  - {kind: unrelated, say: "how do I get a red wine stain out of linen"}
