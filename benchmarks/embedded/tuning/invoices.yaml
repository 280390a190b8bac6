instructions: You help a small business with its invoicing.
tools:
  list_invoices: ["List a client's invoices.", {client: str}]
  create_invoice: ["Draft an invoice.", {client: str, amount: "float: Euros", "due_date?": date}]
  send_invoice: ["Email an invoice now.", {number: "str: e.g. INV-104", "cc?": "str: Email address"}]
  mark_paid: ["Mark an invoice as fully paid.", {number: str, "method?": "cash|card|transfer"}]
  send_reminder: ["Send a payment reminder now.", {number: str, "tone?": "friendly|firm|final"}]
  void_invoice: ["Void an invoice.", {number: str}]
  extend_due: ["Push the due date back.", {number: str, days: int}]
  set_discount: ["Set the discount on a draft.", {number: str, percent: float}]
contexts:
  overview: {open: INV-212, invoices: [{number: INV-212, client: Birch Dental, amount: 640, status: draft}, {number: INV-208, client: Kestrel Films, amount: 2900, status: overdue}, {number: INV-210, client: Moss Cafe, amount: 185, status: sent}]}
cases:
  - {kind: command, say: "email INV-140 out and copy books@example.com", calls: [{send_invoice: {number: INV-140, cc: books@example.com}}]}
  - {kind: command, lang: de, say: "Schreib eine Rechnung an Holzwerk Adler über 1.250,50 Euro", calls: [{create_invoice: {client: Holzwerk Adler, amount: 1250.5}}]}
  - {kind: everyday, say: "give them a gentle poke about INV-133", calls: [{send_reminder: {number: INV-133, tone: friendly}}]}
  - {kind: everyday, say: "bill Northgate twelve hundred", calls: [{create_invoice: {client: Northgate, amount: 1200}}]}
  - {kind: everyday, lang: fr, say: "Fais-leur un petit geste de dix pour cent sur la INV-171", calls: [{set_discount: {number: INV-171, percent: 10}}]}
  - {kind: lookup, say: "does Pinewood Studio still owe us anything", calls: [{list_invoices: {client: Pinewood Studio}}]}
  - {kind: lookup, lang: es, say: "Anula la última factura de Talleres Ruiz", calls: [{list_invoices: {client: Talleres Ruiz}}]}
  - {kind: several, say: "knock five percent off INV-190 and then fire it off", calls: [{set_discount: {number: INV-190, percent: 5}}, {send_invoice: {number: INV-190}}]}
  - {kind: several, lang: pt, say: "Marca a INV-61 como paga e anula a INV-62", calls: [{mark_paid: {number: INV-61}}, {void_invoice: {number: INV-62}}]}
  - {kind: correction, say: "invoice Halden for four fifty no make that four hundred and eighty euros", calls: [{create_invoice: {client: Halden, amount: 480}}]}
  - {kind: correction, lang: it, say: "Segna la INV-77 come pagata con carta, no scusa, in contanti", calls: [{mark_paid: {number: INV-77, method: cash}}]}
  - {kind: change_of_mind, before: [["Bill Orla Finch 300", {create_invoice: {client: Orla Finch, amount: 300}}, {number: INV-230}]], say: "oh no, that job was a freebie, kill it", calls: [{void_invoice: {number: INV-230}}]}
  - {kind: change_of_mind, before: [["20 percent off INV-155", {set_discount: {number: INV-155, percent: 20}}]], say: "too generous, half that", calls: [{set_discount: {number: INV-155, percent: 10}}]}
  - {kind: follow_up, before: [["Final reminder for INV-98", {send_reminder: {number: INV-98, tone: final}}]], say: "same treatment for INV-102", calls: [{send_reminder: {number: INV-102, tone: final}}]}
  - {kind: reply, lang: es, before: [["Hazle una factura a Casa Olmo", "¿Por qué importe?"]], say: "setecientos veinte", calls: [{create_invoice: {client: Casa Olmo, amount: 720}}]}
  - {kind: context, context: overview, say: "looks good, off it goes", calls: [{send_invoice: {number: INV-212}}]}
  - {kind: context, context: overview, say: "tick off the cafe's one as settled", calls: [{mark_paid: {number: INV-210}}]}
  - {kind: second_round, say: "chase Vantor for everything that's late", looked_up: [{list_invoices: {client: Vantor}}, [{number: INV-81, status: overdue}, {number: INV-85, status: paid}, {number: INV-92, status: overdue}, {number: INV-99, status: draft}]], calls: [{send_reminder: {number: INV-81}}, {send_reminder: {number: INV-92}}]}
  - {kind: second_round, lang: fr, say: "Annule la facture de 90 euros de Maison Perrin", looked_up: [{list_invoices: {client: Maison Perrin}}, [{number: INV-44, amount: 900, status: sent}, {number: INV-47, amount: 90, status: sent}]], calls: [{void_invoice: {number: INV-47}}]}
  - {kind: date, say: "Charge Lumen Yoga 95 euros, payable two weeks from today", calls: [{create_invoice: {client: Lumen Yoga, amount: 95, due_date: "2027-03-24"}}], written: 'create_invoice(client="Lumen Yoga", amount=95, due_date=date("in 2 weeks"))'}
  - {kind: unit, say: "they can have three more weeks on INV-118", calls: [{extend_due: {number: INV-118, days: 21}}], written: 'extend_due(number="INV-118", days=convert(3, "week", "day"))'}
  - {kind: unit, lang: de, say: "Gib denen bei INV-126 zwei Wochen länger Zeit", calls: [{extend_due: {number: INV-126, days: 14}}], written: 'extend_due(number="INV-126", days=convert(2, "week", "day"))'}
  - {kind: reason, say: "the job never went ahead, so void INV-163", calls: [{void_invoice: {number: INV-163}}]}
  - {kind: reason, say: "no reminder for INV-147, their accountant's ill, just allow ten extra days", calls: [{extend_due: {number: INV-147, days: 10}}]}
  - {kind: report, say: "Maureen sent the reminder for INV-133 last week"}
  - {kind: report, lang: it, say: "La INV-54 l'ho già annullata io ieri"}
  - {kind: prohibition, context: overview, say: "hold off on chasing Kestrel"}
  - {kind: prohibition, lang: pt, say: "Não envies a INV-73 de maneira nenhuma"}
  - {kind: opposite, say: "un-void INV-163, I need it back"}
  - {kind: other_object, say: "void cheque number 2041 at the bank"}
  - {kind: other_object, lang: de, say: "Schick den Arbeitsvertrag an nina@example.com"}
  - {kind: later, say: "send INV-201 on the first of April"}
  - {kind: later, lang: fr, say: "Marque la INV-58 comme payée quand le virement sera arrivé"}
  - {kind: missing, say: "draw up a bill for Ashby Motors", reply: "How much should the invoice for Ashby Motors be?"}
  - {kind: retracted, lang: es, say: "Manda un recordatorio de la INV-36... bueno no, mejor los llamo"}
  - {kind: wrong_id, say: "void the 5000 euro invoice for Quill Press", looked_up: [{list_invoices: {client: Quill Press}}, [{number: INV-21, amount: 310}, {number: INV-29, amount: 75}]], reply: "I couldn't find a 5000 euro invoice for Quill Press."}
  - {kind: question, context: overview, say: "how much is the overdue one for?", reply: "The overdue one, INV-208 for Kestrel Films, is for 2900 euros."}
  - {kind: done, say: "remind Solvik about anything unpaid", looked_up: [{list_invoices: {client: Solvik}}, [{number: INV-12, status: paid}, {number: INV-18, status: paid}]], reply: "Solvik's invoices are all paid already."}
  - {kind: chat, say: "I swear paperwork is the worst part of being self-employed", reply: "Paperwork can be a real slog."}
  - {kind: unrelated, lang: pt, say: "Vai chover no Porto amanhã?"}
