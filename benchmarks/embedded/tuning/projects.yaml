instructions: "You help a team manage project tasks."
tools:
  search_tasks: ["Find tasks by words or assignee.", {"query?": "str", "assignee?": "str"}]
  create_task: ["Create a task.", {title: "str", "due?": "date"}]
  set_status: ["Move a task.", {task_id: "str", status: "todo|in_progress|review|done"}]
  assign_task: ["Assign a task.", {task_id: "str", person: "str"}]
  set_due: ["Change a deadline.", {task_id: "str", due: "date"}]
  set_priority: ["Set the priority.", {task_id: "str", priority: "low|normal|urgent"}]
  log_time: ["Log time spent.", {task_id: "str", minutes: "int"}]
  archive_task: ["Archive a task.", {task_id: "str"}]
contexts:
  main: {open_task: {id: "P-8", title: "Pricing page", assignee: "Noor"}, board: [{id: "P-3", title: "Logo refresh"}, {id: "P-5", title: "Load testing"}]}
cases:
  - {kind: everyday, say: "P-12 is Hana's baby now", calls: [{assign_task: {task_id: "P-12", person: "Hana"}}]}
  - {kind: everyday, say: "P-4 is on fire, top of the pile please", calls: [{set_priority: {task_id: "P-4", priority: "urgent"}}]}
  - {kind: everyday, say: "what's on Diego's plate", calls: [{search_tasks: {assignee: "Diego"}}]}
  - {kind: everyday, say: "tick off P-19", calls: [{set_status: {task_id: "P-19", status: "done"}}]}
  - {kind: everyday, say: "put me down for forty minutes on P-7", calls: [{log_time: {task_id: "P-7", minutes: 40}}]}
  - {kind: everyday, say: "we need a card for renewing the domain", calls: [{create_task: {title: ["Renewing the domain", any]}}]}
  - {kind: everyday, lang: "de", say: "P-6 soll Jannik übernehmen", calls: [{assign_task: {task_id: "P-6", person: "Jannik"}}]}
  - {kind: everyday, lang: "fr", say: "P-9 n'est pas pressé, mets-le tout en bas des priorités", calls: [{set_priority: {task_id: "P-9", priority: "low"}}]}
  - {kind: everyday, lang: "es", say: "¿En qué anda Lucía?", calls: [{search_tasks: {assignee: "Lucía"}}]}
  - {kind: everyday, lang: "it", say: "Metti P-2 tra le cose fatte", calls: [{set_status: {task_id: "P-2", status: "done"}}]}
  - {kind: everyday, lang: "pt", say: "Passa a P-14 para o Tiago", calls: [{assign_task: {task_id: "P-14", person: "Tiago"}}]}
  - {kind: change_of_mind, say: "oops, Sam, not Kim", calls: [{assign_task: {task_id: "P-11", person: "Sam"}}], before: [["give P-11 to Kim", {assign_task: {task_id: "P-11", person: "Kim"}}]]}
  - {kind: change_of_mind, say: "too soon, it still has to go to review", calls: [{set_status: {task_id: "P-4", status: "review"}}], before: [["P-4 to done", {set_status: {task_id: "P-4", status: "done"}}]]}
  - {kind: change_of_mind, lang: "de", say: "Doch nicht dringend, normal reicht", calls: [{set_priority: {task_id: "P-7", priority: "normal"}}], before: [["P-7 auf dringend", {set_priority: {task_id: "P-7", priority: "urgent"}}]]}
  - {kind: date, say: "push P-12 to the end of the month", calls: [{set_due: {task_id: "P-12", due: "2027-03-31"}}], written: "set_due(task_id=\"P-12\", due=date(\"end of month\"))"}
  - {kind: date, say: "new task write release notes due Friday", calls: [{create_task: {title: ["Write release notes", any], due: "2027-03-12"}}], written: "create_task(title=\"Write release notes\", due=date(\"Friday\"))"}
  - {kind: date, lang: "fr", say: "Repousse P-3 à dans deux semaines", calls: [{set_due: {task_id: "P-3", due: "2027-03-24"}}], written: "set_due(task_id=\"P-3\", due=date(\"in 2 weeks\"))"}
  - {kind: date, say: "P-22 has to be in by April 6", calls: [{set_due: {task_id: "P-22", due: "2027-04-06"}}], written: "set_due(task_id=\"P-22\", due=date(\"April 6\"))"}
  - {kind: second_round, say: "archive Omar's finished tasks", calls: [{archive_task: {task_id: "P-30"}}, {archive_task: {task_id: "P-34"}}], looked_up: [{search_tasks: {assignee: "Omar"}}, [{id: "P-30", title: "Sitemap", status: "done"}, {id: "P-31", title: "Login form", status: "review"}, {id: "P-34", title: "Cookie banner", status: "done"}, {id: "P-36", title: "Backup script", status: "todo"}]]}
  - {kind: second_round, say: "hand whatever Omar hasn't finished to Bea", calls: [{assign_task: {task_id: "P-31", person: "Bea"}}, {assign_task: {task_id: "P-36", person: "Bea"}}], looked_up: [{search_tasks: {assignee: "Omar"}}, [{id: "P-30", title: "Sitemap", status: "done"}, {id: "P-31", title: "Login form", status: "review"}, {id: "P-34", title: "Cookie banner", status: "done"}, {id: "P-36", title: "Backup script", status: "todo"}]]}
  - {kind: second_round, say: "make Omar's backup task urgent", calls: [{set_priority: {task_id: "P-36", priority: "urgent"}}], looked_up: [{search_tasks: {assignee: "Omar"}}, [{id: "P-30", title: "Sitemap", status: "done"}, {id: "P-31", title: "Login form", status: "review"}, {id: "P-34", title: "Cookie banner", status: "done"}, {id: "P-36", title: "Backup script", status: "todo"}]]}
  - {kind: second_round, lang: "es", say: "Da por terminada la tarea de Omar que está en revisión", calls: [{set_status: {task_id: "P-31", status: "done"}}], looked_up: [{search_tasks: {assignee: "Omar"}}, [{id: "P-30", title: "Sitemap", status: "done"}, {id: "P-31", title: "Login form", status: "review"}, {id: "P-34", title: "Cookie banner", status: "done"}, {id: "P-36", title: "Backup script", status: "todo"}]]}
  - {kind: lookup, say: "give the onboarding video task to Priya", calls: [{search_tasks: {query: ["onboarding video", any]}}]}
  - {kind: lookup, lang: "it", say: "Archivia l'attività sulla newsletter", calls: [{search_tasks: {query: ["newsletter", any]}}]}
  - {kind: context, context: "main", say: "this one should go to Felix", calls: [{assign_task: {task_id: "P-8", person: "Felix"}}]}
  - {kind: context, context: "main", say: "move the logo thing to review", calls: [{set_status: {task_id: "P-3", status: "review"}}]}
  - {kind: context, lang: "pt", context: "main", say: "Marca esta como urgente", calls: [{set_priority: {task_id: "P-8", priority: "urgent"}}]}
  - {kind: unit, say: "log two and a half hours on P-5", calls: [{log_time: {task_id: "P-5", minutes: 150}}], written: "log_time(task_id=\"P-5\", minutes=convert(2.5, \"hour\", \"minute\"))"}
  - {kind: several, say: "P-2 to Ines and make it urgent", calls: [{assign_task: {task_id: "P-2", person: "Ines"}}, {set_priority: {task_id: "P-2", priority: "urgent"}}]}
  - {kind: correction, say: "archive P-16, I mean P-17", calls: [{archive_task: {task_id: "P-17"}}]}
  - {kind: reply, say: "Marta", calls: [{assign_task: {task_id: "P-9", person: "Marta"}}], before: [["reassign P-9", "To whom?"]]}
  - {kind: report, say: "Hana already archived P-12"}
  - {kind: report, lang: "de", say: "Die Zeit für P-5 trage ich nachher selbst ein"}
  - {kind: prohibition, lang: "fr", say: "N'archive pas P-3"}
  - {kind: prohibition, say: "don't assign P-4 to Kim"}
  - {kind: opposite, say: "get P-17 back out of the archive"}
  - {kind: other_object, say: "archive my emails from January"}
  - {kind: later, say: "once the client signs, move P-6 to done"}
  - {kind: retracted, lang: "it", say: "Assegna P-2 a Luca, anzi no, lascia stare"}
  - {kind: missing, say: "log some time on P-7", reply: "How much time should I log?"}
  - {kind: wrong_id, say: "archive Omar's hiring task", looked_up: [{search_tasks: {assignee: "Omar"}}, [{id: "P-30", title: "Sitemap", status: "done"}, {id: "P-31", title: "Login form", status: "review"}, {id: "P-34", title: "Cookie banner", status: "done"}, {id: "P-36", title: "Backup script", status: "todo"}]], reply: "I found no hiring task among Omar's tasks."}
  - {kind: question, lang: "es", context: "main", say: "¿Quién lleva esta tarea?", reply: "La lleva Noor."}
  - {kind: done, say: "mark Omar's sitemap task done", looked_up: [{search_tasks: {assignee: "Omar"}}, [{id: "P-30", title: "Sitemap", status: "done"}, {id: "P-31", title: "Login form", status: "review"}, {id: "P-34", title: "Cookie banner", status: "done"}, {id: "P-36", title: "Backup script", status: "todo"}]], reply: "The sitemap task is already done."}
  - {kind: done, lang: "pt", say: "Arquiva as tarefas da Rita", looked_up: [{search_tasks: {assignee: "Rita"}}, []], reply: "Não encontrei tarefas da Rita."}
  - {kind: everyday, say: "I have just started on P-21, show it as underway", calls: [{set_status: {task_id: "P-21", status: "in_progress"}}]}
