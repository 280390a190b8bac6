instructions: "You help customers of an online pharmacy."
tools:
  cartAdd: ["Put a product in the cart.", {product: "str: Product name", "packs?": "int"}]
  cartRemove: ["Take a product out of the cart.", {product: "str"}]
  cartSetPacks: ["Set the number of packs of a cart item.", {product: "str", packs: "int"}]
  cartShow: ["Show the cart and total.", {}]
  listPrescriptions: ["List the customer's prescriptions.", {}]
  requestRefill: ["Refill a prescription now.", {rxId: "str"}]
  setDeliveryDate: ["Choose the delivery day of the cart.", {day: "date"}]
  applyCoupon: ["Apply a coupon code.", {code: "str"}]
contexts:
  main: {productPage: "Saline Spray", cart: [{product: "Ibuprofen 200", packs: 2}, {product: "Vitamin D", packs: 1}, {product: "Sunscreen SPF50", packs: 3}]}
cases:
  - {kind: everyday, say: "I'm out of aspirin, two boxes please", calls: [{cartAdd: {product: "aspirin", packs: 2}}]}
  - {kind: everyday, say: "chuck in some plasters", calls: [{cartAdd: {product: ["plasters", "plaster"], packs: [1, null]}}]}
  - {kind: everyday, say: "could do with three packs of cough drops", calls: [{cartAdd: {product: ["cough drops", "cough drop"], packs: 3}}]}
  - {kind: everyday, say: "I've got this voucher thing, it says WELL15", calls: [{applyCoupon: {code: "WELL15"}}]}
  - {kind: everyday, say: "how much am I spending here", calls: [{cartShow: {}}]}
  - {kind: everyday, say: "need melatonin", calls: [{cartAdd: {product: "melatonin", packs: [1, null]}}]}
  - {kind: everyday, lang: "de", say: "Ich bräuchte zwei Schachteln Paracetamol", calls: [{cartAdd: {product: "Paracetamol", packs: 2}}]}
  - {kind: everyday, lang: "fr", say: "Il me faudrait trois boîtes de Doliprane", calls: [{cartAdd: {product: "Doliprane", packs: 3}}]}
  - {kind: everyday, lang: "es", say: "A ver qué llevo hasta ahora", calls: [{cartShow: {}}]}
  - {kind: everyday, lang: "it", say: "Mi servono due scatole di Tachipirina", calls: [{cartAdd: {product: "Tachipirina", packs: 2}}]}
  - {kind: everyday, lang: "pt", say: "Tenho aqui um código, SAUDE10", calls: [{applyCoupon: {code: "SAUDE10"}}]}
  - {kind: change_of_mind, say: "one's plenty actually", calls: [{cartSetPacks: {product: "aspirin", packs: 1}}], before: [["three packs of aspirin", {cartAdd: {product: "aspirin", packs: 3}}]]}
  - {kind: change_of_mind, say: "oh hang on, found some in the drawer, lose that", calls: [{cartRemove: {product: "gauze"}}], before: [["add gauze", {cartAdd: {product: "gauze"}}]]}
  - {kind: change_of_mind, say: "not the zinc, just the other thing", calls: [{cartRemove: {product: "zinc"}}], before: [["add zinc", {cartAdd: {product: "zinc"}}], ["and floss", {cartAdd: {product: "floss"}}]]}
  - {kind: change_of_mind, lang: "es", say: "Mejor que sean cuatro", calls: [{cartSetPacks: {product: "Frenadol", packs: 4}}], before: [["Dos cajas de Frenadol", {cartAdd: {product: "Frenadol", packs: 2}}]]}
  - {kind: change_of_mind, lang: "de", say: "Nee, das Bepanthen will ich doch nicht", calls: [{cartRemove: {product: "Bepanthen"}}], before: [["Einmal Bepanthen", {cartAdd: {product: "Bepanthen"}}]]}
  - {kind: date, say: "have it come on Friday", calls: [{setDeliveryDate: {day: "2027-03-12"}}], written: "setDeliveryDate(day=date(\"Friday\"))"}
  - {kind: date, say: "deliver in five days, I'm away till then", calls: [{setDeliveryDate: {day: "2027-03-15"}}], written: "setDeliveryDate(day=date(\"in 5 days\"))"}
  - {kind: date, lang: "fr", say: "Livrez-moi demain", calls: [{setDeliveryDate: {day: "2027-03-11"}}], written: "setDeliveryDate(day=date(\"tomorrow\"))"}
  - {kind: second_round, say: "refill my metformin", calls: [{requestRefill: {rxId: "RX20"}}], looked_up: [{listPrescriptions: {}}, [{id: "RX20", drug: "Metformin", doctor: "Dr. Amadi", daysLeft: 3}, {id: "RX27", drug: "Salbutamol", doctor: "Dr. Weiss", daysLeft: 5}, {id: "RX35", drug: "Ramipril", doctor: "Dr. Amadi", daysLeft: 40}]]}
  - {kind: second_round, say: "refill everything from Dr. Amadi", calls: [{requestRefill: {rxId: "RX20"}}, {requestRefill: {rxId: "RX35"}}], looked_up: [{listPrescriptions: {}}, [{id: "RX20", drug: "Metformin", doctor: "Dr. Amadi", daysLeft: 3}, {id: "RX27", drug: "Salbutamol", doctor: "Dr. Weiss", daysLeft: 5}, {id: "RX35", drug: "Ramipril", doctor: "Dr. Amadi", daysLeft: 40}]]}
  - {kind: second_round, say: "top up any prescription with under a week left", calls: [{requestRefill: {rxId: "RX20"}}, {requestRefill: {rxId: "RX27"}}], looked_up: [{listPrescriptions: {}}, [{id: "RX20", drug: "Metformin", doctor: "Dr. Amadi", daysLeft: 3}, {id: "RX27", drug: "Salbutamol", doctor: "Dr. Weiss", daysLeft: 5}, {id: "RX35", drug: "Ramipril", doctor: "Dr. Amadi", daysLeft: 40}]]}
  - {kind: second_round, lang: "it", say: "Rinnova la ricetta della dottoressa Weiss", calls: [{requestRefill: {rxId: "RX27"}}], looked_up: [{listPrescriptions: {}}, [{id: "RX20", drug: "Metformin", doctor: "Dr. Amadi", daysLeft: 3}, {id: "RX27", drug: "Salbutamol", doctor: "Dr. Weiss", daysLeft: 5}, {id: "RX35", drug: "Ramipril", doctor: "Dr. Amadi", daysLeft: 40}]]}
  - {kind: lookup, say: "my inhaler prescription needs refilling", calls: [{listPrescriptions: {}}]}
  - {kind: lookup, lang: "pt", say: "Preciso repor a minha receita de metformina", calls: [{listPrescriptions: {}}]}
  - {kind: context, context: "main", say: "I'll take two of this one", calls: [{cartAdd: {product: "Saline Spray", packs: 2}}]}
  - {kind: context, context: "main", say: "ditch the painkillers", calls: [{cartRemove: {product: "Ibuprofen 200"}}]}
  - {kind: context, context: "main", say: "just one sunscreen is enough", calls: [{cartSetPacks: {product: "Sunscreen SPF50", packs: 1}}]}
  - {kind: several, say: "two packs of gauze and use code SPRING5", calls: [{cartAdd: {product: "gauze", packs: 2}}, {applyCoupon: {code: "SPRING5"}}]}
  - {kind: correction, say: "refill RX51, sorry, RX15", calls: [{requestRefill: {rxId: "RX15"}}]}
  - {kind: reply, say: "it's CARE20", calls: [{applyCoupon: {code: "CARE20"}}], before: [["I have a coupon", "What is the code?"]]}
  - {kind: report, say: "the doctor refilled RX20 for me on Monday"}
  - {kind: report, lang: "fr", say: "J'ai déjà pris deux Doliprane ce matin"}
  - {kind: prohibition, say: "do not refill RX27"}
  - {kind: opposite, say: "take coupon WELL15 off again"}
  - {kind: other_object, lang: "de", say: "Füll bitte meine Druckerpatrone nach"}
  - {kind: later, say: "refill RX20 on the first of every month"}
  - {kind: retracted, lang: "es", say: "Añade aspirinas, no, espera, déjalo"}
  - {kind: missing, say: "I want to pick another delivery day", reply: "Which day would you like?"}
  - {kind: wrong_id, say: "refill my warfarin", looked_up: [{listPrescriptions: {}}, [{id: "RX20", drug: "Metformin", doctor: "Dr. Amadi", daysLeft: 3}, {id: "RX27", drug: "Salbutamol", doctor: "Dr. Weiss", daysLeft: 5}, {id: "RX35", drug: "Ramipril", doctor: "Dr. Amadi", daysLeft: 40}]], reply: "I found no prescription for warfarin."}
  - {kind: wrong_id, lang: "pt", context: "main", say: "Tira o xarope do carrinho", reply: "Não encontrei xarope no carrinho."}
  - {kind: question, say: "who prescribed my salbutamol", looked_up: [{listPrescriptions: {}}, [{id: "RX20", drug: "Metformin", doctor: "Dr. Amadi", daysLeft: 3}, {id: "RX27", drug: "Salbutamol", doctor: "Dr. Weiss", daysLeft: 5}, {id: "RX35", drug: "Ramipril", doctor: "Dr. Amadi", daysLeft: 40}]], reply: "Dr. Weiss prescribed your salbutamol."}
  - {kind: unknown, say: "can I take ibuprofen with wine"}
  - {kind: done, lang: "it", say: "Rinnova le mie ricette", looked_up: [{listPrescriptions: {}}, []], reply: "Non risulta nessuna ricetta."}
  - {kind: done, say: "use code WELL15", looked_up: [{applyCoupon: {code: "WELL15"}}, "Done."], reply: "The coupon WELL15 is applied."}
