instructions: You help a landlord manage rental units.
tools:
  findTenant: ["Find tenants and their units by name.", {name: str}]
  listArrears: ["List units with overdue rent.", {}]
  recordPayment: ["Record rent received.", {unit: str, amount: float, currency: "str: ISO 4217"}]
  sendRentReminder: ["Send a rent reminder now.", {units: "str[]"}]
  createWorkOrder: ["Request a repair.", {unit: str, trade: plumber|electrician|locksmith|painter, "urgent?": bool}]
  scheduleViewing: ["Schedule a viewing.", {unit: str, at: datetime}]
  setListed: ["Advertise a unit or take the ad down.", {unit: str, listed: bool}]
  extendLease: ["Extend a lease.", {unit: str, months: int}]
  logMeters: ["Record meter readings.", {unit: str, readings: {type: array, items: {type: object, properties: {meter: {type: string, enum: [gas, water, power]}, value: {type: number}}, required: [meter, value]}}}]
contexts:
  main: {selected: 2B, units: [{unit: 1A, tenant: Okafor, rent: 900 EUR}, {unit: 2B, tenant: Lindt, rent: 750 EUR}, {unit: 3C, tenant: null}]}
cases:
  - {kind: everyday, say: "who still owes me", calls: [{"listArrears": {}}]}
  - {kind: everyday, say: "the toilet in 4D keeps running, get someone round", calls: [{"createWorkOrder": {"unit": "4D", "trade": "plumber"}}]}
  - {kind: everyday, say: "give 5A and 6B a nudge about the money", calls: [{"sendRentReminder": {"units": [["5A", "6B"]]}}]}
  - {kind: everyday, say: "7C is taken, no need to show it online anymore", calls: [{"setListed": {"unit": "7C", "listed": false}}]}
  - {kind: everyday, say: "eight hundred quid came in from 2A, mark it down", calls: [{"recordPayment": {"unit": "2A", "amount": 800, "currency": "GBP"}}]}
  - {kind: everyday, context: main, say: "Okafor can stay another six months", calls: [{"extendLease": {"unit": "1A", "months": 6}}]}
  - {kind: everyday, say: "which flat is Brennan in", calls: [{"findTenant": {"name": "Brennan"}}]}
  - {kind: everyday, say: "dials in 3A show gas 4410 water 287", calls: [{"logMeters": {"unit": "3A", "readings": [[{"meter": "gas", "value": 4410}, {"meter": "water", "value": 287}]]}}]}
  - {kind: everyday, lang: de, say: "In 5B sind alle Steckdosen tot, da muss dringend jemand hin", calls: [{"createWorkOrder": {"unit": "5B", "trade": "electrician", "urgent": true}}]}
  - {kind: everyday, lang: fr, say: "qui n'a pas encore payé ?", calls: [{"listArrears": {}}]}
  - {kind: everyday, lang: es, context: main, say: "hay que buscar inquilino para el piso vacío, anúncialo", calls: [{"setListed": {"unit": "3C", "listed": true}}]}
  - {kind: everyday, lang: it, say: "al 4A la chiave non gira più, manda qualcuno", calls: [{"createWorkOrder": {"unit": "4A", "trade": "locksmith"}}]}
  - {kind: command, lang: pt, say: "Registra no 8B luz 1520 e água 96", calls: [{"logMeters": {"unit": "8B", "readings": [[{"meter": "power", "value": 1520}, {"meter": "water", "value": 96}]]}}]}
  - {kind: command, say: "Record 12000 Czech koruna for 9A", calls: [{"recordPayment": {"unit": "9A", "amount": 12000, "currency": "CZK"}}]}
  - {kind: lookup, say: "extend Novak's lease by 3 months", calls: [{"findTenant": {"name": "Novak"}}]}
  - {kind: lookup, lang: it, say: "manda un sollecito a tutti i morosi", calls: [{"listArrears": {}}]}
  - {kind: several, say: "painter for 6A and put it on the market", calls: [{"createWorkOrder": {"unit": "6A", "trade": "painter"}}, {"setListed": {"unit": "6A", "listed": true}}]}
  - {kind: correction, lang: de, say: "Verbuche 1400, nein 1450 Franken für 1C", calls: [{"recordPayment": {"unit": "1C", "amount": 1450, "currency": "CHF"}}]}
  - {kind: change_of_mind, before: [["advertise 8A", {"setListed": {"unit": "8A", "listed": true}}]], say: "hold on, pull that ad again", calls: [{"setListed": {"unit": "8A", "listed": false}}]}
  - {kind: follow_up, before: [["extend 4A by 9 months", {"extendLease": {"unit": "4A", "months": 9}}]], say: "same for 4B", calls: [{"extendLease": {"unit": "4B", "months": 9}}]}
  - {kind: reply, lang: es, before: [["Manda un fontanero", "¿En qué piso?"]], say: "en el 7A", calls: [{"createWorkOrder": {"unit": "7A", "trade": "plumber"}}]}
  - {kind: context, context: main, say: "this one paid a full month's rent, record it", calls: [{"recordPayment": {"unit": "2B", "amount": 750, "currency": "EUR"}}]}
  - {kind: context, context: main, say: "remind Okafor and Lindt", calls: [{"sendRentReminder": {"units": [["1A", "2B"]]}}]}
  - {kind: second_round, looked_up: [{"listArrears": {}}, [{"unit": "1B", "days": 21}, {"unit": "2C", "days": 3}, {"unit": "5C", "days": 40}]], say: "chase everyone more than 10 days late", calls: [{"sendRentReminder": {"units": [["1B", "5C"]]}}]}
  - {kind: second_round, lang: pt, looked_up: [{"findTenant": {"name": "Sousa"}}, [{"name": "Rita Sousa", "unit": "6D"}]], say: "prorroga o contrato da Sousa por 4 meses", calls: [{"extendLease": {"unit": "6D", "months": 4}}]}
  - {kind: date, say: "set up a showing of 3C Saturday 11 am", calls: [{"scheduleViewing": {"unit": "3C", "at": ["2027-03-13T11:00", "2027-03-13T11:00:00"]}}], written: "scheduleViewing(unit=\"3C\", at=date(\"Saturday\", \"11:00\"))"}
  - {kind: date, lang: fr, say: "une visite du 2D demain à 17 h 30", calls: [{"scheduleViewing": {"unit": "2D", "at": ["2027-03-11T17:30", "2027-03-11T17:30:00"]}}], written: "scheduleViewing(unit=\"2D\", at=date(\"tomorrow\", \"17:30\"))"}
  - {kind: unit, say: "renew 5D for two years", calls: [{"extendLease": {"unit": "5D", "months": 24}}], written: "extendLease(unit=\"5D\", months=convert(2, \"year\", \"month\"))"}
  - {kind: reason, say: "painter to 1D, not urgent, they're away anyway", calls: [{"createWorkOrder": {"unit": "1D", "trade": "painter", "urgent": false}}]}
  - {kind: reason, say: "skip 2A, they paid, only remind 3B", calls: [{"sendRentReminder": {"units": [["3B"]]}}]}
  - {kind: everyday, say: "get 9C out there for people to find, it's empty", calls: [{"setListed": {"unit": "9C", "listed": true}}]}
  - {kind: report, say: "I sent 5A a rent reminder myself"}
  - {kind: report, lang: de, say: "Der Klempner war schon in 4D"}
  - {kind: prohibition, say: "don't extend the lease on 2B"}
  - {kind: prohibition, lang: pt, say: "Não anuncie o 3C"}
  - {kind: opposite, say: "cancel Saturday's viewing of 3C"}
  - {kind: opposite, lang: fr, say: "Raccourcis le bail du 5D de trois mois"}
  - {kind: other_object, say: "extend my car's warranty by 12 months"}
  - {kind: later, lang: es, say: "Manda un recordatorio al 5A si no paga el viernes"}
  - {kind: later, say: "remind 1A about rent on the first of every month"}
  - {kind: retracted, say: "plumber for 2C, wait, they fixed it, never mind"}
  - {kind: missing, lang: it, say: "Prolunga il contratto del 4B", reply: "Di quanti mesi?"}
  - {kind: question, context: main, say: "what's Lindt's rent", reply: "Lindt's rent is 750 euros."}
  - {kind: done, looked_up: [{"listArrears": {}}, []], say: "chase everyone who's late", reply: "No units have overdue rent."}
  - {kind: unknown, say: "what's the legal notice period for evictions"}
