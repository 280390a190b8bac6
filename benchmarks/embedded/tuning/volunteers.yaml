instructions: You help volunteers at a food bank.
tools:
  shifts_list: ["List the shifts of a day.", {day: date}]
  shift_join: ["Sign up for a shift.", {shift_id: str, "bring_car?": bool}]
  shift_leave: ["Withdraw from a shift.", {shift_id: str}]
  hours_log: ["Log time worked.", {hours: float, "day?": date}]
  skills_add: ["Add skills to the profile.", {skills: {type: array, items: {type: string, enum: [driving, cooking, first_aid, translating]}}}]
  coordinator_message: ["Message the coordinator now.", {text: str}]
  donation_record: ["Record a cash donation.", {amount: float, currency: "str: ISO 4217", "anonymous?": bool}]
  reminders_set: ["Switch shift reminders.", {enabled: bool}]
contexts:
  main: {coordinator: Bea Lund, my_shifts: [{id: S1, task: Sorting}], open_shifts: [{id: S2, task: Kitchen}, {id: S3, task: Deliveries}]}
cases:
  - {kind: everyday, context: main, say: "count me in for the kitchen", calls: [{"shift_join": {"shift_id": "S2"}}]}
  - {kind: everyday, context: main, say: "I can't make sorting after all", calls: [{"shift_leave": {"shift_id": "S1"}}]}
  - {kind: everyday, say: "put four hours on my tally", calls: [{"hours_log": {"hours": 4}}]}
  - {kind: everyday, say: "stop pinging me before every shift", calls: [{"reminders_set": {"enabled": false}}]}
  - {kind: everyday, say: "let the boss know the freezer is leaking", calls: [{"coordinator_message": {"text": ["The freezer is leaking", any]}}]}
  - {kind: everyday, say: "note on my profile that I'm good at the stove and behind the wheel", calls: [{"skills_add": {"skills": [["cooking", "driving"]]}}]}
  - {kind: everyday, say: "fifty euros in the tin, book it, she doesn't want to be named", calls: [{"donation_record": {"amount": 50, "currency": "EUR", "anonymous": true}}]}
  - {kind: everyday, say: "where do you need hands tomorrow", calls: [{"shifts_list": {"day": "2027-03-11"}}], written: "shifts_list(day=date(\"tomorrow\"))"}
  - {kind: everyday, lang: de, context: main, say: "Beim Ausliefern bin ich dabei, mit meinem Auto", calls: [{"shift_join": {"shift_id": "S3", "bring_car": true}}]}
  - {kind: everyday, lang: fr, say: "j'oublie toujours mes créneaux, préviens-moi avant", calls: [{"reminders_set": {"enabled": true}}]}
  - {kind: everyday, lang: es, say: "no cuentes conmigo para el S14", calls: [{"shift_leave": {"shift_id": "S14"}}]}
  - {kind: everyday, lang: it, say: "segnami tre ore e mezza", calls: [{"hours_log": {"hours": 3.5}}]}
  - {kind: everyday, lang: pt, say: "avisa a coordenação que acabaram as caixas", calls: [{"coordinator_message": {"text": ["Acabaram as caixas", any]}}]}
  - {kind: command, say: "Record a donation of 200 Canadian dollars", calls: [{"donation_record": {"amount": 200, "currency": "CAD"}}]}
  - {kind: command, lang: fr, say: "Ajoute secourisme et traduction à mes compétences", calls: [{"skills_add": {"skills": [["first_aid", "translating"]]}}]}
  - {kind: lookup, say: "sign me up for Saturday's kitchen shift", calls: [{"shifts_list": {"day": "2027-03-13"}}], written: "shifts_list(day=date(\"Saturday\"))"}
  - {kind: lookup, lang: es, say: "¿qué turnos hay el viernes?", calls: [{"shifts_list": {"day": "2027-03-12"}}], written: "shifts_list(day=date(\"Friday\"))"}
  - {kind: several, context: main, say: "swap me from sorting to the kitchen", calls: [{"shift_leave": {"shift_id": "S1"}}, {"shift_join": {"shift_id": "S2"}}]}
  - {kind: several, say: "log 2 hours and add first aid to my skills", calls: [{"hours_log": {"hours": 2}}, {"skills_add": {"skills": [["first_aid"]]}}]}
  - {kind: correction, lang: de, say: "Trag fünf, nein sechs Stunden ein", calls: [{"hours_log": {"hours": 6}}]}
  - {kind: change_of_mind, before: [["Join S8", {"shift_join": {"shift_id": "S8"}}]], say: "wait, I'm away then, undo that", calls: [{"shift_leave": {"shift_id": "S8"}}]}
  - {kind: follow_up, before: [["sign me up for S10", {"shift_join": {"shift_id": "S10"}}]], say: "S11 as well", calls: [{"shift_join": {"shift_id": "S11"}}]}
  - {kind: reply, lang: it, before: [["Registra una donazione", "Di quanto?"]], say: "quaranta franchi svizzeri", calls: [{"donation_record": {"amount": 40, "currency": "CHF"}}]}
  - {kind: context, context: main, say: "join both open ones", calls: [{"shift_join": {"shift_id": "S2"}}, {"shift_join": {"shift_id": "S3"}}]}
  - {kind: second_round, looked_up: [{"shifts_list": {"day": "2027-03-11"}}, [{"id": "S20", "start": "08:00"}, {"id": "S21", "start": "17:00"}]], say: "put me on tomorrow's morning shift", calls: [{"shift_join": {"shift_id": "S20"}}]}
  - {kind: second_round, looked_up: [{"shifts_list": {"day": "2027-03-10"}}, [{"id": "S30", "joined": false}, {"id": "S31", "joined": true}]], say: "take me off everything today", calls: [{"shift_leave": {"shift_id": "S31"}}]}
  - {kind: date, lang: pt, say: "lança três horas de ontem", calls: [{"hours_log": {"hours": 3, "day": "2027-03-09"}}], written: "hours_log(hours=3, day=date(\"yesterday\"))"}
  - {kind: date, say: "log five hours for last Sunday", calls: [{"hours_log": {"hours": 5, "day": "2027-03-07"}}], written: "hours_log(hours=5, day=date(\"last Sunday\"))"}
  - {kind: unit, say: "log ninety minutes", calls: [{"hours_log": {"hours": 1.5}}], written: "hours_log(hours=convert(90, \"minute\", \"hour\"))"}
  - {kind: reason, say: "join S5, without a car, it's in the garage", calls: [{"shift_join": {"shift_id": "S5", "bring_car": false}}]}
  - {kind: reason, say: "drop S6, I've got the flu", calls: [{"shift_leave": {"shift_id": "S6"}}]}
  - {kind: report, say: "Omar signed himself up for S2"}
  - {kind: report, lang: de, say: "Ich schreibe der Koordinatorin nachher selbst"}
  - {kind: prohibition, context: main, say: "don't take me off sorting"}
  - {kind: prohibition, lang: pt, say: "Não registre essas duas horas"}
  - {kind: opposite, say: "remove driving from my skills"}
  - {kind: opposite, lang: it, say: "Elimina la donazione di 40 euro"}
  - {kind: other_object, say: "sign me up for the newsletter"}
  - {kind: other_object, lang: es, say: "Apúntame al gimnasio"}
  - {kind: later, say: "message the coordinator at 6 pm that I've locked up"}
  - {kind: retracted, lang: fr, say: "Note trois heures, ah non, laisse tomber"}
  - {kind: missing, say: "log my hours", reply: "How many hours did you work?"}
  - {kind: wrong_id, context: main, say: "join the gardening shift in that list", reply: "There's no gardening shift in the list."}
  - {kind: question, context: main, say: "who's the coordinator", reply: "The coordinator is Bea Lund."}
  - {kind: chat, say: "great shift today, thanks", reply: "You're welcome, glad it went well!"}
