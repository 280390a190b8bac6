instructions: "You manage the user's reminders."
tools:
  reminder_create: ["Create a one-time reminder.", {text: "str", at: "datetime"}]
  reminder_list: ["List reminders.", {}]
  reminder_complete: ["Mark a reminder done.", {id: "int"}]
  reminder_delete: ["Delete a reminder.", {id: "int"}]
  reminder_snooze: ["Snooze a reminder.", {id: "int", minutes: "int"}]
  reminder_move: ["Reschedule a reminder.", {id: "int", at: "datetime"}]
  quiet_mode: ["Silence all alerts, or allow them.", {enabled: "bool"}]
contexts:
  main: {ringing: {id: 7, text: "Take out the bins"}, next: [{id: 9, text: "Call grandma", at: "2027-03-10T18:00"}, {id: 11, text: "Pay rent", at: "2027-03-12T08:00"}]}
cases:
  - {kind: everyday, say: "anything I'm supposed to remember?", calls: [{reminder_list: {}}]}
  - {kind: everyday, say: "stop pinging me, I need total silence", calls: [{quiet_mode: {enabled: true}}]}
  - {kind: everyday, say: "ok you can make noise again", calls: [{quiet_mode: {enabled: false}}]}
  - {kind: everyday, say: "cross off number 4", calls: [{reminder_complete: {id: 4}}]}
  - {kind: everyday, say: "bin number twelve", calls: [{reminder_delete: {id: 12}}]}
  - {kind: everyday, context: "main", say: "ugh, bug me again in ten minutes", calls: [{reminder_snooze: {id: 7, minutes: 10}}]}
  - {kind: everyday, say: "don't let me forget the dry cleaning at 5pm today", calls: [{reminder_create: {text: ["Dry cleaning", any], at: ["2027-03-10T17:00", "2027-03-10T17:00:00"]}}], written: "reminder_create(text=\"Dry cleaning\", at=date(\"today\", \"17:00\"))"}
  - {kind: everyday, lang: "de", say: "Was steht bei mir noch an?", calls: [{reminder_list: {}}]}
  - {kind: everyday, lang: "fr", say: "Chut, plus aucune alerte", calls: [{quiet_mode: {enabled: true}}]}
  - {kind: everyday, lang: "es", context: "main", say: "Dame cinco minutitos más", calls: [{reminder_snooze: {id: 7, minutes: 5}}]}
  - {kind: everyday, lang: "it", say: "Spunta il numero 3", calls: [{reminder_complete: {id: 3}}]}
  - {kind: change_of_mind, say: "never mind, I don't need that reminder", calls: [{reminder_delete: {id: 21}}], before: [["remind me to call Joe at 4pm", {reminder_create: {text: "Call Joe", at: "2027-03-10T16:00"}}, {id: 21}]]}
  - {kind: change_of_mind, say: "make it 6pm instead", calls: [{reminder_move: {id: 22, at: ["2027-03-10T18:00", "2027-03-10T18:00:00"]}}], written: "reminder_move(id=22, at=date(\"today\", \"18:00\"))", before: [["remind me to buy milk at 5pm", {reminder_create: {text: "Buy milk", at: "2027-03-10T17:00"}}, {id: 22}]]}
  - {kind: change_of_mind, lang: "pt", say: "Afinal não, quero ouvir os alertas", calls: [{quiet_mode: {enabled: false}}], before: [["Silencia tudo", {quiet_mode: {enabled: true}}]]}
  - {kind: change_of_mind, lang: "de", say: "Ach, die brauche ich doch nicht", calls: [{reminder_delete: {id: 25}}], before: [["Erinnere mich um 12 ans Paket", {reminder_create: {text: "Paket", at: "2027-03-10T12:00"}}, {id: 25}]]}
  - {kind: date, say: "nudge me Friday at 9am to send the invoice", calls: [{reminder_create: {text: ["Send the invoice", any], at: ["2027-03-12T09:00", "2027-03-12T09:00:00"]}}], written: "reminder_create(text=\"Send the invoice\", at=date(\"Friday\", \"09:00\"))"}
  - {kind: date, say: "shift 6 to March 22 at 2pm", calls: [{reminder_move: {id: 6, at: ["2027-03-22T14:00", "2027-03-22T14:00:00"]}}], written: "reminder_move(id=6, at=date(\"March 22\", \"14:00\"))"}
  - {kind: date, lang: "fr", say: "Rappelle-moi demain à 8h d'arroser les plantes", calls: [{reminder_create: {text: ["Arroser les plantes", any], at: ["2027-03-11T08:00", "2027-03-11T08:00:00"]}}], written: "reminder_create(text=\"Arroser les plantes\", at=date(\"tomorrow\", \"08:00\"))"}
  - {kind: date, lang: "es", say: "Recuérdame el sábado a las 11 de la mañana comprar flores", calls: [{reminder_create: {text: ["Comprar flores", any], at: ["2027-03-13T11:00", "2027-03-13T11:00:00"]}}], written: "reminder_create(text=\"Comprar flores\", at=date(\"Saturday\", \"11:00\"))"}
  - {kind: second_round, say: "clear out the reminders I've completed", calls: [{reminder_delete: {id: 31}}, {reminder_delete: {id: 36}}], looked_up: [{reminder_list: {}}, [{id: 31, text: "Return library books", done: true}, {id: 32, text: "Call dentist", done: false}, {id: 34, text: "Car insurance", done: false}, {id: 36, text: "Wash the car", done: true}]]}
  - {kind: second_round, say: "tick off the dentist one", calls: [{reminder_complete: {id: 32}}], looked_up: [{reminder_list: {}}, [{id: 31, text: "Return library books", done: true}, {id: 32, text: "Call dentist", done: false}, {id: 34, text: "Car insurance", done: false}, {id: 36, text: "Wash the car", done: true}]]}
  - {kind: second_round, say: "delete both car reminders", calls: [{reminder_delete: {id: 34}}, {reminder_delete: {id: 36}}], looked_up: [{reminder_list: {}}, [{id: 31, text: "Return library books", done: true}, {id: 32, text: "Call dentist", done: false}, {id: 34, text: "Car insurance", done: false}, {id: 36, text: "Wash the car", done: true}]]}
  - {kind: second_round, lang: "it", say: "Elimina il promemoria del dentista", calls: [{reminder_delete: {id: 32}}], looked_up: [{reminder_list: {}}, [{id: 31, text: "Return library books", done: true}, {id: 32, text: "Call dentist", done: false}, {id: 34, text: "Car insurance", done: false}, {id: 36, text: "Wash the car", done: true}]]}
  - {kind: lookup, say: "get rid of the reminder about the vet", calls: [{reminder_list: {}}]}
  - {kind: lookup, lang: "pt", say: "Marca o lembrete do ginásio como feito", calls: [{reminder_list: {}}]}
  - {kind: context, context: "main", say: "tick this one off", calls: [{reminder_complete: {id: 7}}]}
  - {kind: context, context: "main", say: "scrap the rent one", calls: [{reminder_delete: {id: 11}}]}
  - {kind: context, context: "main", say: "grandma's out today, move that to tomorrow 6pm", calls: [{reminder_move: {id: 9, at: ["2027-03-11T18:00", "2027-03-11T18:00:00"]}}], written: "reminder_move(id=9, at=date(\"tomorrow\", \"18:00\"))"}
  - {kind: unit, say: "snooze 5 for two hours", calls: [{reminder_snooze: {id: 5, minutes: 120}}], written: "reminder_snooze(id=5, minutes=convert(2, \"hour\", \"minute\"))"}
  - {kind: several, say: "complete 2 and delete 8", calls: [{reminder_complete: {id: 2}}, {reminder_delete: {id: 8}}]}
  - {kind: reply, say: "tomorrow at 7am", calls: [{reminder_create: {text: ["Pack my passport", any], at: ["2027-03-11T07:00", "2027-03-11T07:00:00"]}}], written: "reminder_create(text=\"Pack my passport\", at=date(\"tomorrow\", \"07:00\"))", before: [["remind me to pack my passport", "When?"]]}
  - {kind: report, say: "my sister reminded me to call the bank yesterday"}
  - {kind: report, lang: "de", say: "Nummer 4 habe ich schon selbst gelöscht"}
  - {kind: prohibition, context: "main", say: "don't delete the rent reminder"}
  - {kind: prohibition, lang: "es", say: "No silencies las alertas"}
  - {kind: opposite, say: "undelete reminder 12"}
  - {kind: other_object, say: "delete my holiday photos"}
  - {kind: later, say: "remind me to buy stamps whenever I pass the post office"}
  - {kind: later, lang: "fr", say: "Rappelle-moi tous les jours à 8h de m'étirer"}
  - {kind: retracted, say: "remind me at noon to call Pat, oh never mind, she's here"}
  - {kind: missing, lang: "it", say: "Ricordami di chiamare Paolo", reply: "Quando vuoi il promemoria?"}
  - {kind: wrong_id, say: "delete the yoga reminder", looked_up: [{reminder_list: {}}, [{id: 31, text: "Return library books", done: true}, {id: 32, text: "Call dentist", done: false}, {id: 34, text: "Car insurance", done: false}, {id: 36, text: "Wash the car", done: true}]], reply: "I found no yoga reminder."}
  - {kind: question, context: "main", say: "what time is the grandma reminder", reply: "It is set for 18:00 today."}
  - {kind: done, lang: "pt", say: "Marca o lembrete da biblioteca como feito", looked_up: [{reminder_list: {}}, [{id: 31, text: "Return library books", done: true}, {id: 32, text: "Call dentist", done: false}, {id: 34, text: "Car insurance", done: false}, {id: 36, text: "Wash the car", done: true}]], reply: "Esse lembrete já está concluído."}
  - {kind: chat, say: "thanks for reminding me", reply: "You're welcome!"}
