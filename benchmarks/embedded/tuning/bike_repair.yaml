instructions: You help the mechanics of a bicycle workshop.
tools:
  find_jobs: ["Find a customer's repair jobs.", {customer: str}]
  open_job: ["Create a repair job.", {customer: str, service: "puncture|brakes|gears|lights|full_service", "due?": date}]
  set_status: ["Set a job's status.", {job_id: str, status: "in_progress|waiting_parts|ready|collected"}]
  log_labour: ["Add labour time to a job.", {job_id: str, minutes: int}]
  check_stock: ["Look up a part's stock.", {part: str}]
  order_part: ["Order a part from the supplier.", {part: str, quantity: int}]
  send_pickup_sms: ["Text the customer now to collect the bike.", {job_id: str}]
contexts:
  bench: {open_on_screen: J14, jobs: [{id: J14, bike: red Brompton, customer: Ada Finn}, {id: J15, bike: tandem, customer: Omar Said}]}
cases:
  - {kind: everyday, say: "Nina Holt just rolled in with a flat", calls: [{"open_job": {"customer": "Nina Holt", "service": "puncture"}}]}
  - {kind: everyday, say: "new one for tom reed his chain skips whenever he shifts", calls: [{"open_job": {"customer": "tom reed", "service": "gears"}}]}
  - {kind: everyday, say: "J22 is good to go", calls: [{"set_status": {"job_id": "J22", "status": "ready"}}]}
  - {kind: everyday, say: "stuck on J31 until the new fork turns up", calls: [{"set_status": {"job_id": "J31", "status": "waiting_parts"}}]}
  - {kind: everyday, say: "J8 ate forty minutes of my morning", calls: [{"log_labour": {"job_id": "J8", "minutes": 40}}]}
  - {kind: everyday, say: "any brake pads left in the back?", calls: [{"check_stock": {"part": ["brake pads", "any"]}}]}
  - {kind: everyday, say: "get us twenty more inner tubes", calls: [{"order_part": {"part": ["inner tubes", "inner tube"], "quantity": 20}}]}
  - {kind: everyday, say: "ping whoever owns J19 to come and get it", calls: [{"send_pickup_sms": {"job_id": "J19"}}]}
  - {kind: everyday, say: "owner just paid and rode off on J5", calls: [{"set_status": {"job_id": "J5", "status": "collected"}}]}
  - {kind: everyday, lang: de, say: "Ich fang jetzt mit J40 an", calls: [{"set_status": {"job_id": "J40", "status": "in_progress"}}]}
  - {kind: everyday, lang: fr, say: "Luc Morel nous laisse son vélo, il ne freine plus", calls: [{"open_job": {"customer": "Luc Morel", "service": "brakes"}}]}
  - {kind: everyday, lang: es, say: "¿nos quedan cadenas?", calls: [{"check_stock": {"part": ["cadenas", "any"]}}]}
  - {kind: everyday, lang: it, say: "sulla J12 ci ho messo venticinque minuti", calls: [{"log_labour": {"job_id": "J12", "minutes": 25}}]}
  - {kind: everyday, lang: pt, say: "a J7 já está prontinha", calls: [{"set_status": {"job_id": "J7", "status": "ready"}}]}
  - {kind: command, say: "Order 6 bells", calls: [{"order_part": {"part": ["bells", "bell"], "quantity": 6}}]}
  - {kind: lookup, say: "Mark Eva Lund's bike as ready", calls: [{"find_jobs": {"customer": "Eva Lund"}}]}
  - {kind: lookup, lang: de, say: "Wie weit ist das Rad von Jens Koch?", calls: [{"find_jobs": {"customer": "Jens Koch"}}]}
  - {kind: several, say: "J3 is finished, mark it and text the owner", calls: [{"set_status": {"job_id": "J3", "status": "ready"}}, {"send_pickup_sms": {"job_id": "J3"}}]}
  - {kind: several, lang: fr, say: "Ajoute 15 minutes sur J4 et 30 sur J6", calls: [{"log_labour": {"job_id": "J4", "minutes": 15}}, {"log_labour": {"job_id": "J6", "minutes": 30}}]}
  - {kind: correction, say: "put 20 minutes on J9, no wait, 35", calls: [{"log_labour": {"job_id": "J9", "minutes": 35}}]}
  - {kind: change_of_mind, before: [["J2 is ready", {"set_status": {"job_id": "J2", "status": "ready"}}]], say: "oops, it's not done, I'm still working on it", calls: [{"set_status": {"job_id": "J2", "status": "in_progress"}}]}
  - {kind: follow_up, lang: es, before: [["Marca la J10 como recogida", {"set_status": {"job_id": "J10", "status": "collected"}}]], say: "y la J11 también", calls: [{"set_status": {"job_id": "J11", "status": "collected"}}]}
  - {kind: reply, before: [["Order saddles", "How many?"]], say: "a dozen", calls: [{"order_part": {"part": ["saddles", "saddle"], "quantity": 12}}]}
  - {kind: context, context: bench, say: "tell the tandem guy he can pick it up", calls: [{"send_pickup_sms": {"job_id": "J15"}}]}
  - {kind: context, lang: it, context: bench, say: "segna dieci minuti su questa", calls: [{"log_labour": {"job_id": "J14", "minutes": 10}}]}
  - {kind: second_round, looked_up: [{"find_jobs": {"customer": "Bo Kerr"}}, [{"id": "J50", "status": "in_progress"}, {"id": "J51", "status": "ready"}]], say: "Text Bo Kerr about whichever bikes are finished", calls: [{"send_pickup_sms": {"job_id": "J51"}}]}
  - {kind: second_round, looked_up: [{"find_jobs": {"customer": "Ida Moss"}}, [{"id": "J60", "status": "ready"}, {"id": "J61", "status": "ready"}]], say: "Mark both of Ida Moss's bikes collected", calls: [{"set_status": {"job_id": "J60", "status": "collected"}}, {"set_status": {"job_id": "J61", "status": "collected"}}]}
  - {kind: date, say: "Full service for Raj Patel, due Friday", calls: [{"open_job": {"customer": "Raj Patel", "service": "full_service", "due": "2027-03-12"}}], written: "open_job(customer=\"Raj Patel\", service=\"full_service\", due=date(\"Friday\"))"}
  - {kind: date, lang: pt, say: "Abre um serviço de luzes para Rui Lopes, para amanhã", calls: [{"open_job": {"customer": "Rui Lopes", "service": "lights", "due": "2027-03-11"}}], written: "open_job(customer=\"Rui Lopes\", service=\"lights\", due=date(\"tomorrow\"))"}
  - {kind: unit, say: "an hour and a half of labour on J18", calls: [{"log_labour": {"job_id": "J18", "minutes": 90}}], written: "log_labour(job_id=\"J18\", minutes=convert(1.5, \"hour\", \"minute\"))"}
  - {kind: reason, say: "She doesn't answer calls, so send the pickup text for J27", calls: [{"send_pickup_sms": {"job_id": "J27"}}]}
  - {kind: reason, say: "Add 50 minutes to J33, the seatpost wouldn't budge", calls: [{"log_labour": {"job_id": "J33", "minutes": 50}}]}
  - {kind: report, say: "I already ordered ten inner tubes by phone"}
  - {kind: report, lang: de, say: "Kai hat die Abhol-SMS für J19 schon geschickt"}
  - {kind: prohibition, say: "Don't send the pickup text for J22 yet"}
  - {kind: prohibition, lang: es, say: "No pidas más cadenas"}
  - {kind: opposite, say: "Cancel the order for the 6 bells"}
  - {kind: other_object, say: "Order two pizzas for the workshop"}
  - {kind: later, say: "Send the pickup text for J3 tomorrow at nine"}
  - {kind: retracted, lang: fr, say: "Commande dix pneus, ah non, laisse tomber"}
  - {kind: missing, say: "Log some labour on J8", reply: "How many minutes should go on J8?"}
  - {kind: wrong_id, looked_up: [{"find_jobs": {"customer": "Lea Roy"}}, [{"id": "J70", "bike": "BMX"}]], say: "Mark Lea Roy's tandem ready", reply: "I found no tandem for Lea Roy, only a BMX."}
  - {kind: question, lang: it, context: bench, say: "Di chi è il tandem?", reply: "Il tandem è di Omar Said."}
  - {kind: done, looked_up: [{"find_jobs": {"customer": "Al Dunn"}}, [{"id": "J71", "status": "ready"}]], say: "Mark Al Dunn's bike ready", reply: "Al Dunn's bike is already marked ready."}
  - {kind: chat, lang: pt, say: "Obrigado pela ajuda com as peças", reply: "De nada!"}
