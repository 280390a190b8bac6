tools:
  list_policies: ["List the customer's policies.", {}]
  file_claim: ["Report a loss.", {type: theft|water|fire|collision|glass, "occurred_on?": date}]
  claim_status: ["Get a claim's status.", {claim_id: str}]
  add_driver: ["Add a driver to the car policy.", {name: str}]
  quote_travel: ["Quote travel cover.", {countries: "str[]: ISO 3166 alpha-2 codes", days: int, "winter_sports?": bool}]
  send_certificate: ["Email proof of insurance.", {policy_id: str}]
  set_paperless: ["Switch paperless letters.", {enabled: bool}]
  add_valuables: ["Add valuables to the home policy.", {items: {type: array, items: {type: object, properties: {name: {type: string}, value: {type: number}, currency: {type: string, description: ISO 4217}}, required: [name, value, currency]}}}]
  request_tow: ["Send a tow truck now.", {location: str}]
contexts:
  main: {policies: [{id: P1, type: car, renews: "2027-04-01"}, {id: P2, type: home}], claims: [{id: C55, about: flooded kitchen}]}
cases:
  - {kind: everyday, say: "someone nicked my bike, I want to claim", calls: [{"file_claim": {"type": "theft"}}]}
  - {kind: everyday, say: "car's dead, I'm stuck at Exeter station, get me out of here", calls: [{"request_tow": {"location": "Exeter station"}}]}
  - {kind: everyday, say: "enough with the envelopes, email only", calls: [{"set_paperless": {"enabled": true}}]}
  - {kind: everyday, say: "what am I actually covered with you for", calls: [{"list_policies": {}}]}
  - {kind: everyday, say: "my son Theo Marsh will be using the car too, put him on", calls: [{"add_driver": {"name": "Theo Marsh"}}]}
  - {kind: everyday, say: "ten days in Japan and Korea, what would that set me back", calls: [{"quote_travel": {"countries": [["JP", "KR"]], "days": 10}}]}
  - {kind: everyday, context: main, say: "any news on the kitchen money", calls: [{"claim_status": {"claim_id": "C55"}}]}
  - {kind: everyday, context: main, say: "landlord wants something showing the flat's insured", calls: [{"send_certificate": {"policy_id": "P2"}}]}
  - {kind: everyday, lang: de, say: "Sieben Tage Skifahren in Österreich, was kostet der Schutz?", calls: [{"quote_travel": {"countries": [["AT"]], "days": 7, "winter_sports": true}}]}
  - {kind: everyday, lang: fr, say: "je préfère recevoir mes courriers par la poste", calls: [{"set_paperless": {"enabled": false}}]}
  - {kind: everyday, lang: es, say: "¿cómo va lo mío, el C81?", calls: [{"claim_status": {"claim_id": "C81"}}]}
  - {kind: everyday, lang: it, say: "sono in panne in via Roma 12, venite a prendermi", calls: [{"request_tow": {"location": ["via Roma 12", any]}}]}
  - {kind: command, say: "Add a violin worth 3000 euros and a watch worth 900 US dollars", calls: [{"add_valuables": {"items": [[{"name": "violin", "value": 3000, "currency": "EUR"}, {"name": "watch", "value": 900, "currency": "USD"}]]}}]}
  - {kind: command, lang: pt, say: "Inclui no seguro um piano de 8000 reais", calls: [{"add_valuables": {"items": [[{"name": "piano", "value": 8000, "currency": "BRL"}]]}}]}
  - {kind: lookup, say: "send proof for my boat insurance", calls: [{"list_policies": {}}]}
  - {kind: several, say: "add Ida Berg as a driver and go paperless", calls: [{"add_driver": {"name": "Ida Berg"}}, {"set_paperless": {"enabled": true}}]}
  - {kind: several, lang: de, say: "Wie steht es um C12 und C14?", calls: [{"claim_status": {"claim_id": "C12"}}, {"claim_status": {"claim_id": "C14"}}]}
  - {kind: correction, say: "quote five days in Slovakia, sorry, Slovenia", calls: [{"quote_travel": {"countries": [["SI"]], "days": 5}}]}
  - {kind: change_of_mind, before: [["go paperless", {"set_paperless": {"enabled": true}}]], say: "on second thought I'd rather keep paper", calls: [{"set_paperless": {"enabled": false}}]}
  - {kind: follow_up, lang: fr, before: [["Un devis pour 8 jours en Tunisie", {"quote_travel": {"countries": ["TN"], "days": 8}}]], say: "et pour le Maroc ?", calls: [{"quote_travel": {"countries": [["MA"]], "days": 8}}]}
  - {kind: reply, before: [["add a driver", "What's their name?"]], say: "Nora Quill", calls: [{"add_driver": {"name": "Nora Quill"}}]}
  - {kind: context, context: main, say: "certificate for the car please", calls: [{"send_certificate": {"policy_id": "P1"}}]}
  - {kind: second_round, looked_up: [{"list_policies": {}}, [{"id": "P4", "status": "active"}, {"id": "P5", "status": "expired"}, {"id": "P6", "status": "active"}]], say: "email proof for each active policy", calls: [{"send_certificate": {"policy_id": "P4"}}, {"send_certificate": {"policy_id": "P6"}}]}
  - {kind: second_round, lang: es, looked_up: [{"list_policies": {}}, [{"id": "P8", "type": "home"}, {"id": "P9", "type": "motorbike"}]], say: "mándame el certificado de la moto", calls: [{"send_certificate": {"policy_id": "P9"}}]}
  - {kind: date, say: "pipe burst yesterday, open a claim", calls: [{"file_claim": {"type": "water", "occurred_on": "2027-03-09"}}], written: "file_claim(type=\"water\", occurred_on=date(\"yesterday\"))"}
  - {kind: date, lang: it, say: "devo denunciare un incendio di tre giorni fa", calls: [{"file_claim": {"type": "fire", "occurred_on": "2027-03-07"}}], written: "file_claim(type=\"fire\", occurred_on=date(\"3 days ago\"))"}
  - {kind: date, say: "claim for a crash last Saturday", calls: [{"file_claim": {"type": "collision", "occurred_on": "2027-03-06"}}], written: "file_claim(type=\"collision\", occurred_on=date(\"last Saturday\"))"}
  - {kind: unit, say: "travel quote, three weeks in Peru and Chile", calls: [{"quote_travel": {"countries": [["PE", "CL"]], "days": 21}}], written: "quote_travel(countries=[\"PE\", \"CL\"], days=convert(3, \"week\", \"day\"))"}
  - {kind: unit, lang: pt, say: "cotação para duas semanas no México", calls: [{"quote_travel": {"countries": [["MX"]], "days": 14}}], written: "quote_travel(countries=[\"MX\"], days=convert(2, \"week\", \"day\"))"}
  - {kind: reason, say: "no tow needed, just file a glass claim", calls: [{"file_claim": {"type": "glass"}}]}
  - {kind: reason, say: "send the P3 certificate, I lost the last one", calls: [{"send_certificate": {"policy_id": "P3"}}]}
  - {kind: report, say: "my husband filed the theft claim on Monday"}
  - {kind: report, lang: pt, say: "Já chamei o reboque por conta própria"}
  - {kind: prohibition, say: "don't add Theo Marsh as a driver"}
  - {kind: opposite, say: "take Ida Berg off the car policy"}
  - {kind: opposite, lang: fr, say: "Retire ma déclaration de sinistre C81"}
  - {kind: other_object, say: "send me my birth certificate"}
  - {kind: other_object, lang: es, say: "Instala el driver de la impresora"}
  - {kind: later, lang: de, say: "Stell erst ab Juni auf papierlos um"}
  - {kind: retracted, say: "tow truck to Mill Lane, oh hang on it started, forget it"}
  - {kind: missing, lang: it, say: "Mandate un carro attrezzi", reply: "Dove si trova il veicolo?"}
  - {kind: missing, say: "quote travel cover for Greece", reply: "For how many days?"}
  - {kind: question, context: main, say: "when does the car policy renew", reply: "It renews on 1 April 2027."}
  - {kind: done, looked_up: [{"list_policies": {}}, [{"id": "P1", "type": "car"}]], say: "send proof of my pet policy", reply: "I found no pet policy, only a car policy."}
  - {kind: unknown, say: "would a theft claim raise my premium"}
