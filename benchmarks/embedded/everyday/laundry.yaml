instructions: You help at the counter of a dry cleaner's.
tools:
  FindOrders: ["Look up a customer's orders and ticket numbers.", {customer: "str: Customer's name"}]
  CreateOrder: ["Take in garments for cleaning.", {customer: str, garment: "shirt|suit|dress|coat|trousers|duvet", "quantity?": "int: Default 1"}]
  CreateWashAndFold: ["Take in laundry by weight.", {customer: str, weight_kg: float}]
  SetOrderStatus: ["Update an order's status.", {ticket: int, status: "cleaning|ready|collected"}]
  SetExpress: ["Turn same-day service on or off for an order.", {ticket: int, express: bool}]
  AddRepair: ["Add a repair to an order.", {ticket: int, repair: "hem|zipper|button|patch"}]
  ScheduleDelivery: ["Schedule home delivery of an order.", {ticket: int, date: date, "time?": time}]
  ApplyDiscount: ["Discount an order.", {ticket: int, percent: int}]
  TextCustomer: ["Send an SMS to an order's customer now.", {ticket: int, message: str}]
  CancelOrder: ["Cancel an order.", {ticket: int}]
cases:
  - {kind: everyday, say: "Imogen Pratt's just dropped off five shirts", calls: [{CreateOrder: {customer: Imogen Pratt, garment: shirt, quantity: 5}}]}
  - {kind: everyday, say: "2241 is pressed, bagged and on the rail waiting for him", calls: [{SetOrderStatus: {ticket: 2241, status: ready}}]}
  - {kind: everyday, say: "the guy with ticket 3876 has a funeral tomorrow he needs it back by tonight", calls: [{SetExpress: {ticket: 3876, express: true}}]}
  - {kind: everyday, say: "The fly on 1593 won't do up any more, she'd like us to put a new one in", calls: [{AddRepair: {ticket: 1593, repair: zipper}}]}
  - {kind: everyday, say: "We kept 4420 waiting a week, so let her have it half price", calls: [{ApplyDiscount: {ticket: 4420, percent: 50}}]}
  - {kind: everyday, say: "Can the van drop 5067 round at his place tomorrow?", calls: [{ScheduleDelivery: {ticket: 5067, date: "2027-03-11"}}]}
  - {kind: everyday, say: "let 6312 know we found a set of keys in the pocket", calls: [{TextCustomer: {ticket: 6312, message: any}}]}
  - {kind: everyday, say: "Big bag of socks and towels from Raj Malhotra, scale says six and a half kilos", calls: [{CreateWashAndFold: {customer: Raj Malhotra, weight_kg: 6.5}}]}
  - {kind: everyday, say: "Dolores Finch is here and she's lost her slip, what have we got of hers?", calls: [{FindOrders: {customer: Dolores Finch}}]}
  - {kind: everyday, say: "7958 doesn't want it cleaned after all, scrap the whole thing", calls: [{CancelOrder: {ticket: 7958}}]}
  - {kind: command, say: "Set ticket 8104 to collected.", calls: [{SetOrderStatus: {ticket: 8104, status: collected}}]}
  - {kind: lookup, say: "put a rush on Felix Oyelaran's order", calls: [{FindOrders: {customer: Felix Oyelaran}}]}
  - {kind: several, say: "Two suits and a coat for Gareth Pugh", calls: [{CreateOrder: {customer: Gareth Pugh, garment: suit, quantity: 2}}, {CreateOrder: {customer: Gareth Pugh, garment: coat, quantity: [1, null]}}]}
  - {kind: correction, say: "ten percent off 2785 oh go on then fifteen", calls: [{ApplyDiscount: {ticket: 2785, percent: 15}}]}
  - {kind: change_of_mind, before: [["Make 9230 express", {SetExpress: {ticket: 9230, express: true}}]], say: "She didn't realise it costs extra, normal speed's fine", calls: [{SetExpress: {ticket: 9230, express: false}}]}
  - {kind: second_round, say: "Anita Kowal has taken home everything of hers that was ready, tick those off", looked_up: [{FindOrders: {customer: Anita Kowal}}, [{ticket: 3011, garment: dress, status: ready}, {ticket: 3058, garment: duvet, status: cleaning}, {ticket: 3064, garment: coat, status: ready}]], calls: [{SetOrderStatus: {ticket: 3011, status: collected}}, {SetOrderStatus: {ticket: 3064, status: collected}}]}
  - {kind: date, say: "Deliver 4693 this Saturday at half past ten in the morning", calls: [{ScheduleDelivery: {ticket: 4693, date: "2027-03-13", time: ["10:30", "10:30:00"]}}]}
  - {kind: unit, say: "wash and fold, Bea Sandoval, 3200 grams", calls: [{CreateWashAndFold: {customer: Bea Sandoval, weight_kg: 3.2}}]}
  - {kind: reason, say: "Add a hem to 5821, he keeps treading on them. The buttons are fine.", calls: [{AddRepair: {ticket: 5821, repair: hem}}]}
  - {kind: follow_up, before: [["Mark 6470 ready", {SetOrderStatus: {ticket: 6470, status: ready}}]], say: "6475 as well", calls: [{SetOrderStatus: {ticket: 6475, status: ready}}]}
  - {kind: report, say: "I texted 1187 from my own phone earlier so that's sorted"}
  - {kind: wrong_id, say: "Cancel Hugo Lindgren's duvet order", looked_up: [{FindOrders: {customer: Hugo Lindgren}}, [{ticket: 7302, garment: shirt, status: cleaning}, {ticket: 7319, garment: suit, status: cleaning}]]}
  - {kind: unrelated, say: "How far is it from here to the airport?"}
  - {kind: other_object, say: "cancel the shop's newspaper subscription"}
  - {kind: prohibition, say: "Please don't text 8846, it's meant to be a surprise for his wife"}
  - {kind: everyday, lang: de, say: "Bei 3349 fehlt vorne ein Knopf, den sollen wir gleich mit annähen", calls: [{AddRepair: {ticket: 3349, repair: button}}]}
  - {kind: reply, lang: de, before: [["Neuer Auftrag, drei Hosen", "Auf welchen Namen?"]], say: "Jutta Reinhold", calls: [{CreateOrder: {customer: Jutta Reinhold, garment: trousers, quantity: 3}}]}
  - {kind: done, lang: de, say: "Setz den Mantel von Uwe Brandt auf abholbereit", looked_up: [{FindOrders: {customer: Uwe Brandt}}, [{ticket: 2916, garment: coat, status: ready}]]}
  - {kind: everyday, lang: fr, say: "Maëlle Roussel nous laisse sa couette", calls: [{CreateOrder: {customer: Maëlle Roussel, garment: duvet, quantity: [1, null]}}]}
  - {kind: second_round, lang: fr, say: "Passe la robe de Claire Vasseur en express", looked_up: [{FindOrders: {customer: Claire Vasseur}}, [{ticket: 5140, garment: trousers, status: cleaning}, {ticket: 5146, garment: dress, status: cleaning}]], calls: [{SetExpress: {ticket: 5146, express: true}}]}
  - {kind: missing, lang: fr, say: "programme une livraison pour le ticket 6083"}
  - {kind: everyday, lang: es, say: "La señora del 9714 acaba de llevarse lo suyo, quítalo de pendientes", calls: [{SetOrderStatus: {ticket: 9714, status: collected}}]}
  - {kind: several, lang: es, say: "Anula el 1628 y hazle un veinte por ciento de descuento al 1635", calls: [{CancelOrder: {ticket: 1628}}, {ApplyDiscount: {ticket: 1635, percent: 20}}]}
  - {kind: follow_up, lang: es, before: [["Entrega a domicilio del 4257 mañana", {ScheduleDelivery: {ticket: 4257, date: "2027-03-11"}}]], say: "y el 4261 el mismo día", calls: [{ScheduleDelivery: {ticket: 4261, date: "2027-03-11"}}]}
  - {kind: everyday, lang: it, say: "Avvisa quello del 7536 che la macchia di vino non è venuta via", calls: [{TextCustomer: {ticket: 7536, message: any}}]}
  - {kind: unit, lang: it, say: "lava e piega per Silvia Moretti, ventotto etti", calls: [{CreateWashAndFold: {customer: Silvia Moretti, weight_kg: 2.8}}]}
  - {kind: chat, lang: it, say: "Grazie mille, senza di te qui sarebbe il caos"}
  - {kind: everyday, lang: pt, say: "A cliente do 8392 não consegue vir buscar, a gente leva na casa dela amanhã às seis da tarde", calls: [{ScheduleDelivery: {ticket: 8392, date: "2027-03-11", time: ["18:00", "18:00:00"]}}]}
  - {kind: everyday, lang: pt, say: "cadê as roupas do Otávio Brandão", calls: [{FindOrders: {customer: Otávio Brandão}}]}
  - {kind: reason, lang: pt, say: "Cancela o pedido 2059, foi lançado duas vezes sem querer.", calls: [{CancelOrder: {ticket: 2059}}]}
