tools:
  nl_search_issues: ["Find issues by topic.", {query: str}]
  nl_create_draft: ["Start a new issue.", {subject: str}]
  nl_send: ["Send an issue to all readers now.", {issue_id: str}]
  nl_schedule: ["Schedule an issue once.", {issue_id: str, at: datetime}]
  nl_send_test: ["Send a test copy now.", {issue_id: str, email: str}]
  nl_subscribe: ["Add a subscriber.", {email: str}]
  nl_unsubscribe: ["Remove a subscriber.", {email: str}]
  nl_stats: ["Get an issue's opens and clicks.", {issue_id: str}]
contexts:
  editor: {editing: N20, my_email: pat@example.com, issues: [{id: N20, subject: Spring sale, state: draft}, {id: N19, subject: Winter recap, state: sent}]}
cases:
  - {kind: everyday, say: "jo@example.com wants in", calls: [{"nl_subscribe": {"email": "jo@example.com"}}]}
  - {kind: everyday, say: "bob@example.com is sick of hearing from us", calls: [{"nl_unsubscribe": {"email": "bob@example.com"}}]}
  - {kind: everyday, say: "did anybody actually read N7?", calls: [{"nl_stats": {"issue_id": "N7"}}]}
  - {kind: everyday, say: "N12 is good, let it fly", calls: [{"nl_send": {"issue_id": "N12"}}]}
  - {kind: everyday, say: "let kim@example.com have a sneak peek at N9", calls: [{"nl_send_test": {"issue_id": "N9", "email": "kim@example.com"}}]}
  - {kind: everyday, say: "blank page please, call it Garden Notes", calls: [{"nl_create_draft": {"subject": "Garden Notes"}}]}
  - {kind: everyday, say: "didn't we write something about composting once", calls: [{"nl_search_issues": {"query": ["composting", "any"]}}]}
  - {kind: everyday, say: "N14 should hit inboxes tomorrow at 8am", calls: [{"nl_schedule": {"issue_id": "N14", "at": ["2027-03-11T08:00", "2027-03-11T08:00:00"]}}], written: "nl_schedule(issue_id=\"N14\", at=date(\"tomorrow\", \"08:00\"))"}
  - {kind: everyday, say: "put lee at example dot com on the list", calls: [{"nl_subscribe": {"email": "lee@example.com"}}]}
  - {kind: everyday, lang: de, say: "Wie kam N5 denn an?", calls: [{"nl_stats": {"issue_id": "N5"}}]}
  - {kind: everyday, lang: fr, say: "luc@example.com ne veut plus rien recevoir", calls: [{"nl_unsubscribe": {"email": "luc@example.com"}}]}
  - {kind: everyday, lang: es, say: "que salga ya el N8 para todos", calls: [{"nl_send": {"issue_id": "N8"}}]}
  - {kind: everyday, lang: it, say: "anche gio@example.com vuole riceverla", calls: [{"nl_subscribe": {"email": "gio@example.com"}}]}
  - {kind: everyday, lang: pt, say: "já escrevemos algo sobre férias?", calls: [{"nl_search_issues": {"query": ["férias", "any"]}}]}
  - {kind: everyday, say: "how'd N31 do", calls: [{"nl_stats": {"issue_id": "N31"}}]}
  - {kind: command, say: "Create a draft with the subject April Events", calls: [{"nl_create_draft": {"subject": "April Events"}}]}
  - {kind: lookup, say: "Send out the issue about beekeeping", calls: [{"nl_search_issues": {"query": ["beekeeping", "any"]}}]}
  - {kind: lookup, lang: it, say: "Quanti hanno aperto il numero sul Natale?", calls: [{"nl_search_issues": {"query": ["Natale", "any"]}}]}
  - {kind: several, say: "Unsubscribe old@example.com and subscribe new@example.com", calls: [{"nl_unsubscribe": {"email": "old@example.com"}}, {"nl_subscribe": {"email": "new@example.com"}}]}
  - {kind: several, lang: pt, say: "Mostra as estatísticas do N1 e do N2", calls: [{"nl_stats": {"issue_id": "N1"}}, {"nl_stats": {"issue_id": "N2"}}]}
  - {kind: correction, say: "stats for N3, sorry, N4", calls: [{"nl_stats": {"issue_id": "N4"}}]}
  - {kind: change_of_mind, lang: de, before: [["Trag ute@example.com ein", {"nl_subscribe": {"email": "ute@example.com"}}]], say: "Halt, nimm sie doch wieder raus", calls: [{"nl_unsubscribe": {"email": "ute@example.com"}}]}
  - {kind: follow_up, before: [["Test N6 to al@example.com", {"nl_send_test": {"issue_id": "N6", "email": "al@example.com"}}]], say: "one to raj@example.com as well", calls: [{"nl_send_test": {"issue_id": "N6", "email": "raj@example.com"}}]}
  - {kind: reply, lang: es, before: [["Crea un borrador", "¿Con qué asunto?"]], say: "Ideas de verano", calls: [{"nl_create_draft": {"subject": "Ideas de verano"}}]}
  - {kind: context, context: editor, say: "send me a preview of this", calls: [{"nl_send_test": {"issue_id": "N20", "email": "pat@example.com"}}]}
  - {kind: context, context: editor, say: "how many clicks did the winter one get", calls: [{"nl_stats": {"issue_id": "N19"}}]}
  - {kind: second_round, looked_up: [{"nl_search_issues": {"query": "bees"}}, [{"id": "N40", "subject": "Bees I", "state": "sent"}, {"id": "N41", "subject": "Bees II", "state": "draft"}]], say: "Send the draft about bees", calls: [{"nl_send": {"issue_id": "N41"}}]}
  - {kind: second_round, looked_up: [{"nl_search_issues": {"query": "recipe"}}, [{"id": "N50", "subject": "Soup recipes"}, {"id": "N51", "subject": "Pie recipes"}]], say: "Get the stats of all the recipe issues", calls: [{"nl_stats": {"issue_id": "N50"}}, {"nl_stats": {"issue_id": "N51"}}]}
  - {kind: date, say: "Schedule N22 for April 1 at noon", calls: [{"nl_schedule": {"issue_id": "N22", "at": ["2027-04-01T12:00", "2027-04-01T12:00:00"]}}], written: "nl_schedule(issue_id=\"N22\", at=date(\"April 1\", \"12:00\"))"}
  - {kind: date, lang: fr, say: "Programme N16 pour vendredi à 18h", calls: [{"nl_schedule": {"issue_id": "N16", "at": ["2027-03-12T18:00", "2027-03-12T18:00:00"]}}], written: "nl_schedule(issue_id=\"N16\", at=date(\"Friday\", \"18:00\"))"}
  - {kind: reason, say: "Remove max@example.com, the mailbox doesn't exist any more", calls: [{"nl_unsubscribe": {"email": "max@example.com"}}]}
  - {kind: reason, say: "No more edits needed, send N25", calls: [{"nl_send": {"issue_id": "N25"}}]}
  - {kind: report, say: "Dana sent N12 to everyone this morning"}
  - {kind: report, lang: pt, say: "Eu mesmo vou inscrever ana@example.com"}
  - {kind: prohibition, say: "Do not send N14, it's full of typos"}
  - {kind: prohibition, lang: fr, say: "Ne désinscris pas luc@example.com"}
  - {kind: opposite, say: "Unsend N12"}
  - {kind: other_object, say: "Unsubscribe me from Netflix"}
  - {kind: other_object, lang: de, say: "Schick das Paket an unsere Druckerei"}
  - {kind: later, lang: it, say: "Iscrivi gio@example.com solo dal mese prossimo"}
  - {kind: retracted, say: "Send N9 now, wait, no, don't"}
  - {kind: missing, say: "Add a subscriber", reply: "What's their email address?"}
  - {kind: wrong_id, looked_up: [{"nl_search_issues": {"query": "travel"}}, [{"id": "N60", "subject": "Travel in Rome"}]], say: "Send the Oslo travel issue", reply: "I found no Oslo issue, only Travel in Rome."}
  - {kind: done, lang: es, looked_up: [{"nl_send": {"issue_id": "N8"}}, "Done."], say: "Envía el N8", reply: "El N8 se ha enviado."}
  - {kind: question, context: editor, say: "Has the spring sale one been sent?", reply: "No, Spring sale is still a draft."}
