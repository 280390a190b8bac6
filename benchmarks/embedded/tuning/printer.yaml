tools:
  print_file: ["Print a file now.", {file: str, "copies?": int, "duplex?": bool, "color?": bool}]
  list_jobs: ["List the print queue.", {}]
  cancel_jobs: ["Cancel print jobs.", {job_ids: "int[]"}]
  scan_to_email: ["Scan the page and email it.", {recipients: "str[]", "dpi?": int}]
  get_supplies: ["Get ink and paper levels.", {}]
  clean_heads: ["Clean the print heads to fix streaks.", {}]
  set_sleep_delay: ["Set the idle time before sleep.", {minutes: int}]
  order_ink: ["Order cartridges.", {items: {type: array, items: {type: object, properties: {color: {type: string, enum: [black, cyan, magenta, yellow]}, qty: {type: integer}}, required: [color, qty]}}}]
  book_service: ["Book a technician.", {day: date}]
cases:
  - {kind: everyday, say: "I need lease.pdf on paper", calls: [{"print_file": {"file": "lease.pdf"}}]}
  - {kind: everyday, say: "everything's coming out stripy, sort it out", calls: [{"clean_heads": {}}]}
  - {kind: everyday, say: "are we running low on anything", calls: [{"get_supplies": {}}]}
  - {kind: everyday, say: "who's ahead of me", calls: [{"list_jobs": {}}]}
  - {kind: everyday, say: "get what's on the glass over to ana@example.com", calls: [{"scan_to_email": {"recipients": [["ana@example.com"]]}}]}
  - {kind: everyday, say: "kill 41 and 42", calls: [{"cancel_jobs": {"job_ids": [[41, 42]]}}]}
  - {kind: everyday, say: "run off a dozen of flyer.pdf front and back", calls: [{"print_file": {"file": "flyer.pdf", "copies": 12, "duplex": true}}]}
  - {kind: everyday, say: "get us three more black cartridges and one cyan", calls: [{"order_ink": {"items": [[{"color": "black", "qty": 3}, {"color": "cyan", "qty": 1}]]}}]}
  - {kind: everyday, lang: de, say: "Reicht die Tinte noch?", calls: [{"get_supplies": {}}]}
  - {kind: everyday, lang: fr, say: "sors-moi devis.pdf en noir et blanc", calls: [{"print_file": {"file": "devis.pdf", "color": false}}]}
  - {kind: everyday, lang: es, say: "que se duerma tras diez minutos sin uso", calls: [{"set_sleep_delay": {"minutes": 10}}]}
  - {kind: everyday, lang: it, say: "ci servono due cartucce gialle e una magenta", calls: [{"order_ink": {"items": [[{"color": "yellow", "qty": 2}, {"color": "magenta", "qty": 1}]]}}]}
  - {kind: everyday, lang: pt, say: "está saindo tudo riscado, dá um jeito", calls: [{"clean_heads": {}}]}
  - {kind: command, say: "Scan at 600 dpi to bo@example.com and li@example.com", calls: [{"scan_to_email": {"recipients": [["bo@example.com", "li@example.com"]], "dpi": 600}}]}
  - {kind: lookup, say: "cancel the thesis job", calls: [{"list_jobs": {}}]}
  - {kind: lookup, lang: de, say: "Brich den Auftrag von Jörg ab", calls: [{"list_jobs": {}}]}
  - {kind: several, say: "clean the heads then print test.pdf", calls: [{"clean_heads": {}}, {"print_file": {"file": "test.pdf"}}]}
  - {kind: correction, lang: fr, say: "imprime menu.pdf en cinq, non, six exemplaires", calls: [{"print_file": {"file": "menu.pdf", "copies": 6}}]}
  - {kind: correction, say: "cancel job 17 I mean 71", calls: [{"cancel_jobs": {"job_ids": [[71]]}}]}
  - {kind: change_of_mind, before: [["Print old.pdf", {"print_file": {"file": "old.pdf"}}, {"job_id": 58}]], say: "argh wrong file, stop it", calls: [{"cancel_jobs": {"job_ids": [[58]]}}]}
  - {kind: follow_up, lang: es, before: [["Dos copias de acta.pdf", {"print_file": {"file": "acta.pdf", "copies": 2}}]], say: "y lo mismo con anexo.pdf", calls: [{"print_file": {"file": "anexo.pdf", "copies": 2}}]}
  - {kind: reply, before: [["scan this", "Who should get it?"]], say: "raj@example.com", calls: [{"scan_to_email": {"recipients": [["raj@example.com"]]}}]}
  - {kind: second_round, looked_up: [{"list_jobs": {}}, [{"id": 3, "owner": "Pete"}, {"id": 4, "owner": "Uma"}, {"id": 6, "owner": "Pete"}]], say: "drop all of Pete's jobs", calls: [{"cancel_jobs": {"job_ids": [[3, 6]]}}]}
  - {kind: second_round, lang: it, looked_up: [{"list_jobs": {}}, [{"id": 8, "file": "foto.jpg"}, {"id": 9, "file": "bilancio.pdf"}]], say: "annulla la stampa del bilancio", calls: [{"cancel_jobs": {"job_ids": [[9]]}}]}
  - {kind: date, say: "have someone come fix it tomorrow", calls: [{"book_service": {"day": "2027-03-11"}}], written: "book_service(day=date(\"tomorrow\"))"}
  - {kind: date, lang: pt, say: "marca o técnico para segunda-feira", calls: [{"book_service": {"day": "2027-03-15"}}], written: "book_service(day=date(\"Monday\"))"}
  - {kind: unit, say: "sleep after two idle hours", calls: [{"set_sleep_delay": {"minutes": 120}}], written: "set_sleep_delay(minutes=convert(2, \"hour\", \"minute\"))"}
  - {kind: unit, say: "set the sleep delay to 300 seconds", calls: [{"set_sleep_delay": {"minutes": 5}}], written: "set_sleep_delay(minutes=convert(300, \"second\", \"minute\"))"}
  - {kind: reason, say: "print map.png in colour, grey is unreadable", calls: [{"print_file": {"file": "map.png", "color": true}}]}
  - {kind: reason, say: "don't order anything, just check the ink", calls: [{"get_supplies": {}}]}
  - {kind: command, say: "print form.docx single sided", calls: [{"print_file": {"file": "form.docx", "duplex": false}}]}
  - {kind: report, say: "Sue ordered two black cartridges already"}
  - {kind: report, lang: es, say: "Ya limpié los cabezales esta mañana"}
  - {kind: prohibition, say: "do not cancel job 12"}
  - {kind: prohibition, lang: de, say: "Bitte vertrag.pdf nicht drucken"}
  - {kind: opposite, say: "cancel the technician's visit"}
  - {kind: other_object, lang: fr, say: "Commande trois boîtes d'agrafes"}
  - {kind: other_object, say: "scan my laptop for viruses"}
  - {kind: later, say: "print rota.pdf every Monday morning"}
  - {kind: later, lang: it, say: "Ordina una cartuccia nera quando finisce l'inchiostro"}
  - {kind: retracted, say: "clean the heads, nah, wastes ink, leave it"}
  - {kind: missing, lang: pt, say: "Agenda um técnico", reply: "Para que dia?"}
  - {kind: missing, say: "print three copies", reply: "Which file should I print?"}
  - {kind: done, looked_up: [{"list_jobs": {}}, []], say: "cancel my poster job", reply: "The print queue is empty."}
  - {kind: question, say: "Is this able to print double-sided?", reply: "Yes, double-sided printing is available."}
