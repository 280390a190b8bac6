instructions: "You handle the orders of a joinery workshop."
tools:
  findOrders: ["List orders with their ids.", {"customer?": str}]
  createOrder: ["Open an order.", {customer: str, piece: "table|shelf|bench|stool|cabinet", "wood?": "oak|pine|walnut|ash", "quantity?": int}]
  updateOrder: ["Change an order.", {orderId: str, "wood?": "oak|pine|walnut|ash", "quantity?": int, "lengthMm?": int}]
  cancelOrder: ["Cancel an order.", {orderId: str}]
  setDueDate: ["Set when an order is due.", {orderId: str, due: date}]
  assignJoiner: ["Put a joiner on an order.", {orderId: str, joiner: str}]
  notifyReady: ["Tell the customer that an order can be collected.", {orderId: str}]
  recordDeposit: ["Book a deposit.", {orderId: str, amountCents: "int: Euro cents"}]
  printInvoice: ["Print an invoice.", {invoiceNo: str}]
contexts:
  floor: {orders: [{id: W4, customer: Lindqvist, piece: table, joiner: Piet}, {id: W6, customer: Amari, piece: shelf, joiner: Jo}]}
cases:
  - {kind: unknown, say: "What do we charge for a walnut cabinet?"}
  - {kind: unknown, say: "how many oak boards are left in the store"}
  - {kind: unknown, say: "Is there a warranty on outdoor benches?"}
  - {kind: unknown, context: {employeeId: E-17}, say: "how many holiday days do I have left"}
  - {kind: unknown, lang: fr, say: "Combien de temps met l'huile de lin à sécher ?"}
  - {kind: unknown, lang: pt, say: "A oficina abre aos sábados?"}
  - {kind: question, say: "what woods can a customer choose", reply: "Oak, pine, walnut or ash."}
  - {kind: question, context: floor, say: "Who's building the Lindqvist table?", reply: "Piet is building it."}
  - {kind: question, lang: de, say: "Was kannst du alles?", reply: "Aufträge anlegen, ändern und stornieren, Anzahlungen buchen, Kunden benachrichtigen und Rechnungen drucken."}
  - {kind: question, say: "how far along is Becker's bench", looked_up: [{findOrders: {customer: Becker}}, [{id: W9, piece: bench, status: sanding}, {id: W10, piece: stool, status: finished}]], reply: "Becker's bench is being sanded."}
  - {kind: chat, before: [["print invoice 2027-031", {printInvoice: {invoiceNo: "2027-031"}}, {pages: 2}]], say: "nice one mate", reply: "No problem!"}
  - {kind: chat, before: [["Put Jo on W12", {assignJoiner: {orderId: W12, joiner: Jo}}, 1]], say: "Thanks, that's all for today", reply: "You're welcome, have a good day!"}
  - {kind: chat, lang: it, before: [["Annulla W3", {cancelOrder: {orderId: W3}}, {id: W3}]], say: "Ottimo, ti ringrazio", reply: "Figurati!"}
  - {kind: chat, lang: es, say: "Buenas, ¿qué tal?", reply: "¡Muy bien! ¿En qué te ayudo?"}
  - {kind: wrong_id, context: {userId: E-22, role: office}, say: "print my invoice", reply: "I can't see an invoice number. Which invoice do you mean?"}
  - {kind: wrong_id, say: "Cancel Novak's cabinet", looked_up: [{findOrders: {customer: Novak}}, [{id: W14, piece: table}, {id: W15, piece: bench}, {id: W16, piece: stool}]], reply: "I found no cabinet for Novak, only a table, bench and stool."}
  - {kind: wrong_id, lang: it, context: {userId: E-5}, say: "Annulla quest'ordine", reply: "Non vedo nessun ordine aperto. Quale intendi?"}
  - {kind: missing, say: "New order, an oak table", reply: "Which customer is the table for?"}
  - {kind: missing, context: floor, say: "book a deposit for Amari", reply: "How much is Amari's deposit?"}
  - {kind: missing, lang: fr, say: "Change la date de livraison de W8", reply: "Pour quelle date ?"}
  - {kind: second_round, say: "Let the customers know whose pieces are finished", looked_up: [{findOrders: {}}, [{id: W20, status: finished}, {id: W21, status: gluing}, {id: W22, status: finished}, {id: W23, status: collected}, {id: W24, status: finished}]], calls: [{notifyReady: {orderId: W20}}, {notifyReady: {orderId: W22}}, {notifyReady: {orderId: W24}}]}
  - {kind: second_round, say: "give all the late orders a new deadline, two weeks from today", looked_up: [{findOrders: {}}, [{id: W30, due: "2027-03-18"}, {id: W31, due: "2027-03-03"}, {id: W32, due: "2027-02-26"}, {id: W33, due: "2027-04-02"}]], calls: [{setDueDate: {orderId: W31, due: "2027-03-24"}}, {setDueDate: {orderId: W32, due: "2027-03-24"}}], written: "setDueDate(orderId=\"W31\", due=date(\"in 2 weeks\"))\nsetDueDate(orderId=\"W32\", due=date(\"in 2 weeks\"))"}
  - {kind: second_round, say: "Piet's hurt his hand, Sanna takes over his jobs", looked_up: [{findOrders: {}}, [{id: W40, joiner: Piet}, {id: W41, joiner: Piet}, {id: W42, joiner: Jo}, {id: W43, joiner: Piet}, {id: W44, joiner: Sanna}, {id: W45, joiner: Piet}]], calls: [{assignJoiner: {orderId: W40, joiner: Sanna}}, {assignJoiner: {orderId: W41, joiner: Sanna}}, {assignJoiner: {orderId: W43, joiner: Sanna}}, {assignJoiner: {orderId: W45, joiner: Sanna}}]}
  - {kind: second_round, say: "Switch Hotel Alba's pine pieces to ash", looked_up: [{findOrders: {customer: Hotel Alba}}, [{id: W50, wood: oak}, {id: W51, wood: pine}, {id: W52, wood: walnut}]], calls: [{updateOrder: {orderId: W51, wood: ash}}]}
  - {kind: second_round, lang: es, say: "Cancela los pedidos de Ortega que no estén empezados", looked_up: [{findOrders: {customer: Ortega}}, [{id: W60, status: not_started}, {id: W61, status: sanding}, {id: W62, status: finished}, {id: W63, status: not_started}]], calls: [{cancelOrder: {orderId: W60}}, {cancelOrder: {orderId: W63}}]}
  - {kind: second_round, lang: pt, say: "Passe o prazo dos pedidos urgentes para sexta", looked_up: [{findOrders: {}}, [{id: W70, urgent: false}, {id: W71, urgent: false}, {id: W72, urgent: true}]], calls: [{setDueDate: {orderId: W72, due: "2027-03-12"}}], written: 'setDueDate(orderId="W72", due=date("Friday"))'}
  - {kind: done, say: "tell the customer W18 is ready", looked_up: [{notifyReady: {orderId: W18}}, {channel: sms, sentTo: Mr Doyle}], reply: "Mr Doyle has been notified by text."}
  - {kind: done, lang: de, say: "Neuer Auftrag, ein Regal für Huber", looked_up: [{createOrder: {customer: Huber, piece: shelf}}, {id: W77, due: "2027-04-07"}], reply: "Auftrag W77 ist angelegt und am 7. April fällig."}
  - {kind: change_of_mind, before: [["three stools for Grant", {createOrder: {customer: Grant, piece: stool, quantity: 3}}, {id: A7}]], say: "make that five", calls: [{updateOrder: {orderId: A7, quantity: 5}}]}
  - {kind: change_of_mind, before: [["Two benches for Yilmaz", {createOrder: {customer: Yilmaz, piece: bench, quantity: 2}}, {id: W81}]], say: "sorry, I only want one", calls: [{updateOrder: {orderId: W81, quantity: 1}}]}
  - {kind: change_of_mind, before: [["a shelf for Reid", {createOrder: {customer: Reid, piece: shelf}}, {id: W82}], ["and a cabinet", {createOrder: {customer: Reid, piece: cabinet}}, {id: W83}]], say: "wait, we don't want the shelf", calls: [{cancelOrder: {orderId: W82}}]}
  - {kind: change_of_mind, context: {joiners: [Tom Berg, Tom Nash]}, before: [["put Tom on W27", {assignJoiner: {orderId: W27, joiner: Tom Berg}}, 1]], say: "no, the other Tom", calls: [{assignJoiner: {orderId: W27, joiner: Tom Nash}}]}
  - {kind: change_of_mind, before: [["W35 is due Friday", {setDueDate: {orderId: W35, due: "2027-03-12"}}, {id: W35}]], say: "we'll never manage that, end of the month instead", calls: [{setDueDate: {orderId: W35, due: "2027-03-31"}}], written: 'setDueDate(orderId="W35", due=date("end of month"))'}
  - {kind: change_of_mind, lang: fr, before: [["Une table en chêne pour Morel", {createOrder: {customer: Morel, piece: table, wood: oak}}, {id: W85}]], say: "Non, plutôt en noyer", calls: [{updateOrder: {orderId: W85, wood: walnut}}]}
  - {kind: change_of_mind, lang: it, before: [["Una panca per Galli", {createOrder: {customer: Galli, piece: bench}}, {id: W88}]], say: "Aspetta, lascia perdere, non serve più", calls: [{cancelOrder: {orderId: W88}}]}
  - {kind: reply, before: [["open an order for an ash cabinet", "Who is the customer?"]], say: "it's for Ida Strand", calls: [{createOrder: {customer: Ida Strand, piece: cabinet, wood: ash}}]}
  - {kind: reply, lang: es, before: [["Asigna el W19 a otra persona", "¿A qué carpintero?"]], say: "a Ramiro", calls: [{assignJoiner: {orderId: W19, joiner: Ramiro}}]}
  - {kind: unit, say: "book 87.50 euros down on W11", calls: [{recordDeposit: {orderId: W11, amountCents: 8750}}], written: 'recordDeposit(orderId="W11", amountCents=convert(87.5, "euro", "cent"))'}
  - {kind: unit, lang: de, say: "W25 soll 1,8 Meter lang werden", calls: [{updateOrder: {orderId: W25, lengthMm: 1800}}], written: 'updateOrder(orderId="W25", lengthMm=convert(1.8, "meter", "millimeter"))'}
  - {kind: everyday, context: floor, say: "give Amari a shout that they can come and fetch it", calls: [{notifyReady: {orderId: W6}}]}
  - {kind: everyday, context: floor, say: "Lindqvist got cold feet, bin the job", calls: [{cancelOrder: {orderId: W4}}]}
  - {kind: everyday, say: "what have we got on the go for Okafor", calls: [{findOrders: {customer: Okafor}}]}
  - {kind: everyday, say: "Cafe Luna just rang, they're after eight pine stools", calls: [{createOrder: {customer: Cafe Luna, piece: stool, wood: pine, quantity: 8}}]}
  - {kind: everyday, say: "I need invoice F-209 on paper", calls: [{printInvoice: {invoiceNo: F-209}}]}
  - {kind: everyday, lang: pt, say: "Deixa o W29 nas mãos do Nuno", calls: [{assignJoiner: {orderId: W29, joiner: Nuno}}]}
