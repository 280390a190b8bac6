tools:
  log_time: ["Book hours on a project.", {project: str, hours: float, "day?": "date: Default today", "billable?": bool}]
  start_timer: ["Start a timer now.", {project: str}]
  stop_timer: ["Stop the running timer.", {}]
  list_entries: ["List a day's time entries.", {day: date}]
  delete_entry: ["Delete a time entry.", {entry_id: str}]
  submit_week: ["Submit a timesheet for approval.", {week: "current|previous"}]
  request_leave: ["Request a day off.", {day: date, type: "vacation|sick|unpaid"}]
contexts:
  today: {selected: E2, entries: [{id: E1, project: Atlas, hours: 2}, {id: E2, project: Nimbus, hours: 1}]}
cases:
  - {kind: everyday, say: "three hours went into Atlas", calls: [{"log_time": {"project": "Atlas", "hours": 3}}]}
  - {kind: everyday, say: "getting stuck into Orion now", calls: [{"start_timer": {"project": "Orion"}}]}
  - {kind: everyday, say: "that's me done, clock off", calls: [{"stop_timer": {}}]}
  - {kind: everyday, say: "what did I even do yesterday", calls: [{"list_entries": {"day": "2027-03-09"}}], written: "list_entries(day=date(\"yesterday\"))"}
  - {kind: everyday, say: "E44 is rubbish, bin it", calls: [{"delete_entry": {"entry_id": "E44"}}]}
  - {kind: everyday, say: "hand this week's hours to the boss", calls: [{"submit_week": {"week": "current"}}]}
  - {kind: everyday, say: "down with flu, can't work today", calls: [{"request_leave": {"day": "2027-03-10", "type": "sick"}}], written: "request_leave(day=date(\"today\"), type=\"sick\")"}
  - {kind: everyday, say: "two hours on Vega, client doesn't pay for those", calls: [{"log_time": {"project": "Vega", "hours": 2, "billable": false}}]}
  - {kind: everyday, say: "clock's ticking for Helix from now", calls: [{"start_timer": {"project": "Helix"}}]}
  - {kind: everyday, lang: de, say: "Feierabend, halt die Uhr an", calls: [{"stop_timer": {}}]}
  - {kind: everyday, lang: fr, say: "j'ai passé quatre heures sur Mistral", calls: [{"log_time": {"project": "Mistral", "hours": 4}}]}
  - {kind: everyday, lang: es, say: "me pongo ahora con Faro", calls: [{"start_timer": {"project": "Faro"}}]}
  - {kind: everyday, lang: it, say: "manda al capo le ore della settimana scorsa", calls: [{"submit_week": {"week": "previous"}}]}
  - {kind: everyday, lang: pt, say: "o E9 está a mais, tira isso", calls: [{"delete_entry": {"entry_id": "E9"}}]}
  - {kind: everyday, say: "I fancy a holiday on Friday, put in for it", calls: [{"request_leave": {"day": "2027-03-12", "type": "vacation"}}], written: "request_leave(day=date(\"Friday\"), type=\"vacation\")"}
  - {kind: command, say: "Log 6 billable hours on Kepler", calls: [{"log_time": {"project": "Kepler", "hours": 6, "billable": true}}]}
  - {kind: lookup, say: "Delete yesterday's Atlas entry", calls: [{"list_entries": {"day": "2027-03-09"}}], written: "list_entries(day=date(\"yesterday\"))"}
  - {kind: lookup, lang: es, say: "¿Cuántas horas llevo hoy?", calls: [{"list_entries": {"day": "2027-03-10"}}], written: "list_entries(day=date(\"today\"))"}
  - {kind: several, say: "Stop the timer and start one for Juno", calls: [{"stop_timer": {}}, {"start_timer": {"project": "Juno"}}]}
  - {kind: correction, lang: de, say: "Buch fünf Stunden auf Adler, nein, sechs", calls: [{"log_time": {"project": "Adler", "hours": 6}}]}
  - {kind: change_of_mind, before: [["2 hours on Lyra", {"log_time": {"project": "Lyra", "hours": 2}}, {"entry_id": "E70"}]], say: "no, scratch that entry", calls: [{"delete_entry": {"entry_id": "E70"}}]}
  - {kind: follow_up, before: [["Log 3 hours on Lyra", {"log_time": {"project": "Lyra", "hours": 3}}]], say: "same for Draco", calls: [{"log_time": {"project": "Draco", "hours": 3}}]}
  - {kind: reply, lang: fr, before: [["Lance le chrono", "Sur quel projet ?"]], say: "sur Azur", calls: [{"start_timer": {"project": "Azur"}}]}
  - {kind: context, context: today, say: "remove this one", calls: [{"delete_entry": {"entry_id": "E2"}}]}
  - {kind: context, lang: it, context: today, say: "cancella la voce di Atlas", calls: [{"delete_entry": {"entry_id": "E1"}}]}
  - {kind: second_round, looked_up: [{"list_entries": {"day": "2027-03-09"}}, [{"id": "E11", "project": "Vega"}, {"id": "E12", "project": "Juno"}, {"id": "E13", "project": "Vega"}]], say: "Delete yesterday's Vega entries", calls: [{"delete_entry": {"entry_id": "E11"}}, {"delete_entry": {"entry_id": "E13"}}]}
  - {kind: second_round, looked_up: [{"list_entries": {"day": "2027-03-10"}}, [{"id": "E20", "hours": 1}, {"id": "E21", "hours": 8}]], say: "Drop today's eight hour entry", calls: [{"delete_entry": {"entry_id": "E21"}}]}
  - {kind: date, say: "Seven hours on Orion last Friday", calls: [{"log_time": {"project": "Orion", "hours": 7, "day": "2027-03-05"}}], written: "log_time(project=\"Orion\", hours=7, day=date(\"last Friday\"))"}
  - {kind: date, lang: pt, say: "Pede um dia de férias para 5 de abril", calls: [{"request_leave": {"day": "2027-04-05", "type": "vacation"}}], written: "request_leave(day=date(\"April 5\"), type=\"vacation\")"}
  - {kind: unit, say: "45 minutes on Helix", calls: [{"log_time": {"project": "Helix", "hours": 0.75}}], written: "log_time(project=\"Helix\", hours=convert(45, \"minute\", \"hour\"))"}
  - {kind: reason, say: "Submit last week, I didn't get round to it", calls: [{"submit_week": {"week": "previous"}}]}
  - {kind: reason, say: "Stop the timer, the client never showed", calls: [{"stop_timer": {}}]}
  - {kind: report, say: "I already submitted this week's timesheet"}
  - {kind: report, lang: de, say: "Die drei Stunden auf Adler trage ich selbst ein"}
  - {kind: prohibition, say: "Don't stop the timer"}
  - {kind: prohibition, lang: pt, say: "Não apagues o E9"}
  - {kind: opposite, say: "Withdraw my vacation request for Friday"}
  - {kind: other_object, lang: fr, say: "Supprime mon dernier e-mail"}
  - {kind: other_object, say: "Submit my tax return"}
  - {kind: later, lang: es, say: "Para el temporizador a las seis de la tarde"}
  - {kind: retracted, say: "Log two hours on Atlas, ah no, never mind"}
  - {kind: missing, lang: it, say: "Registra delle ore su Atlas", reply: "Quante ore su Atlas?"}
  - {kind: wrong_id, looked_up: [{"list_entries": {"day": "2027-03-10"}}, [{"id": "E20", "project": "Juno"}]], say: "Delete today's Orion entry", reply: "I found no Orion entry today."}
  - {kind: question, context: today, say: "How long is the selected entry?", reply: "It's one hour, on Nimbus."}
  - {kind: unknown, say: "Does overtime get paid out here?"}
