instructions: You assist a customer support agent.
tools:
  tickets_by_customer: ["List a customer's tickets.", {customer: "str: Name or email"}]
  ticket_reply: ["Send a public reply to the customer.", {ticket_id: int, message: str}]
  ticket_note: ["Add an internal note that only agents see.", {ticket_id: int, note: str}]
  ticket_set_priority: ["Change priority.", {ticket_id: int, priority: "low|normal|high|urgent"}]
  ticket_route: ["Hand a ticket to a team.", {ticket_id: int, team: "billing|technical|shipping|legal"}]
  ticket_close: ["Close a ticket.", {ticket_id: int, "send_survey?": "bool: Email a satisfaction survey"}]
  ticket_snooze: ["Hide a ticket from the queue for a while.", {ticket_id: int, hours: int}]
  schedule_callback: ["Schedule a phone call to the ticket's customer.", {ticket_id: int, at: datetime}]
  block_sender: ["Block an email address.", {email: str}]
contexts:
  queue: {current_ticket: 5120, queue: [{id: 5120, customer: Ines Valk, subject: Charged twice, priority: normal}, {id: 5124, customer: Rob Tanner, subject: Parcel never arrived, priority: high}, {id: 5131, customer: Mei Chow, subject: App crashes at login, priority: low}]}
cases:
  - {kind: command, say: "close 4410 and have the survey go out with it", calls: [{ticket_close: {ticket_id: 4410, send_survey: true}}]}
  - {kind: command, lang: es, say: "Pon el ticket 3902 como urgente", calls: [{ticket_set_priority: {ticket_id: 3902, priority: urgent}}]}
  - {kind: everyday, say: "I never want to see another mail from deals@example.com", calls: [{block_sender: {email: deals@example.com}}]}
  - {kind: everyday, say: "6018 is one for the lawyers, punt it over", calls: [{ticket_route: {ticket_id: 6018, team: legal}}]}
  - {kind: everyday, lang: de, say: "Halt bei 2775 nur für uns fest, dass der Kunde schon dreimal angerufen hat", calls: [{ticket_note: {ticket_id: 2775, note: ["Der Kunde hat schon dreimal angerufen", any]}}]}
  - {kind: lookup, say: "has Priya Nair been in touch with us before?", calls: [{tickets_by_customer: {customer: Priya Nair}}]}
  - {kind: lookup, lang: pt, say: "Fecha o chamado de Rui Matos", calls: [{tickets_by_customer: {customer: Rui Matos}}]}
  - {kind: several, say: "tell the customer on 7203 the replacement is on its way, then close it", calls: [{ticket_reply: {ticket_id: 7203, message: ["The replacement is on its way", any]}}, {ticket_close: {ticket_id: 7203}}]}
  - {kind: several, lang: fr, say: "Passe le 1188 en priorité haute et envoie-le à la facturation", calls: [{ticket_set_priority: {ticket_id: 1188, priority: high}}, {ticket_route: {ticket_id: 1188, team: billing}}]}
  - {kind: correction, say: "send 3340 to billing er I mean shipping", calls: [{ticket_route: {ticket_id: 3340, team: shipping}}]}
  - {kind: change_of_mind, before: [["Make 8812 urgent", {ticket_set_priority: {ticket_id: 8812, priority: urgent}}]], say: "that was overkill, high is plenty", calls: [{ticket_set_priority: {ticket_id: 8812, priority: high}}]}
  - {kind: change_of_mind, lang: it, before: [["Gira il 940 alle spedizioni", {ticket_route: {ticket_id: 940, team: shipping}}]], say: "Ho sbagliato, doveva andare ai tecnici", calls: [{ticket_route: {ticket_id: 940, team: technical}}]}
  - {kind: follow_up, before: [["Snooze 2051 for 4 hours", {ticket_snooze: {ticket_id: 2051, hours: 4}}]], say: "ditto 2058", calls: [{ticket_snooze: {ticket_id: 2058, hours: 4}}]}
  - {kind: reply, before: [["Block that spammer", "Which address?"]], say: "winbig at example dot com", calls: [{block_sender: {email: winbig@example.com}}]}
  - {kind: context, context: queue, say: "let her know we're looking into it", calls: [{ticket_reply: {ticket_id: 5120, message: ["We're looking into it", any]}}]}
  - {kind: context, context: queue, say: "the tech folks should get the login crash", calls: [{ticket_route: {ticket_id: 5131, team: technical}}]}
  - {kind: second_round, say: "Close whatever is still open for Tom Brandt", looked_up: [{tickets_by_customer: {customer: Tom Brandt}}, [{id: 701, status: open}, {id: 655, status: closed}, {id: 733, status: open}]], calls: [{ticket_close: {ticket_id: 701}}, {ticket_close: {ticket_id: 733}}]}
  - {kind: second_round, lang: de, say: "Stell das Erstattungsticket von Eva Lenz auf dringend", looked_up: [{tickets_by_customer: {customer: Eva Lenz}}, [{id: 812, subject: Passwort vergessen, priority: low}, {id: 826, subject: Erstattung fehlt, priority: normal}]], calls: [{ticket_set_priority: {ticket_id: 826, priority: urgent}}]}
  - {kind: date, say: "pencil in a call for 4477 tomorrow at quarter past three in the afternoon", calls: [{schedule_callback: {ticket_id: 4477, at: ["2027-03-11T15:15", "2027-03-11T15:15:00"]}}], written: 'schedule_callback(ticket_id=4477, at=date("tomorrow", "15:15"))'}
  - {kind: date, lang: es, say: "Programa una llamada para el 6620 dentro de dos horas", calls: [{schedule_callback: {ticket_id: 6620, at: ["2027-03-10T11:30", "2027-03-10T11:30:00"]}}], written: 'schedule_callback(ticket_id=6620, at=date("in 2 hours"))'}
  - {kind: unit, say: "get 9034 out of my sight for three days", calls: [{ticket_snooze: {ticket_id: 9034, hours: 72}}], written: 'ticket_snooze(ticket_id=9034, hours=convert(3, "day", "hour"))'}
  - {kind: unit, say: "park 1506 for a week", calls: [{ticket_snooze: {ticket_id: 1506, hours: 168}}], written: 'ticket_snooze(ticket_id=1506, hours=convert(1, "week", "hour"))'}
  - {kind: reason, say: "It's not an outage after all, just a typo, so drop 7750 to low", calls: [{ticket_set_priority: {ticket_id: 7750, priority: low}}]}
  - {kind: reason, lang: pt, say: "Ele nunca respondeu e não vou insistir mais, fecha o 3019", calls: [{ticket_close: {ticket_id: 3019}}]}
  - {kind: report, say: "night shift sent 4402 to billing"}
  - {kind: report, lang: fr, say: "J'ai déjà répondu au client sur le 2290"}
  - {kind: prohibition, lang: it, say: "Non chiudere il 5507, mi raccomando"}
  - {kind: opposite, say: "unblock carla@example.com, she's a real customer"}
  - {kind: opposite, lang: pt, say: "Reabre o chamado 3318"}
  - {kind: other_object, say: "block the credit card ending in 4421"}
  - {kind: other_object, lang: de, say: "Schließ bitte das Kundenkonto 88213"}
  - {kind: later, say: "if they haven't answered by Monday, close 6104"}
  - {kind: missing, say: "pass 2846 on to another team", reply: "Which team should get it: billing, technical, shipping or legal?"}
  - {kind: missing, lang: fr, say: "Programme un rappel téléphonique pour le 7719", reply: "Quel jour et à quelle heure faut-il rappeler ?"}
  - {kind: retracted, say: "make 1932 urgent actually never mind it can stay"}
  - {kind: wrong_id, say: "close Ali Demir's warranty ticket", looked_up: [{tickets_by_customer: {customer: Ali Demir}}, [{id: 410, subject: Change of address, status: open}, {id: 422, subject: Newsletter opt-out, status: open}]], reply: "I couldn't find a warranty ticket for Ali Demir."}
  - {kind: unknown, say: "would the customer get notified if I snoozed a ticket?"}
  - {kind: done, lang: es, say: "Cierra los tickets de Lola Prieto", looked_up: [{tickets_by_customer: {customer: Lola Prieto}}, []], reply: "No he encontrado ningún ticket de Lola Prieto."}
  - {kind: chat, say: "phew, the queue's finally looking human again", reply: "That must be a relief!"}
  - {kind: unrelated, say: "how tall is Kilimanjaro"}
