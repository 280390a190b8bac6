instructions: You are the admin assistant of an online shop.
tools:
  listOrders: ["List a customer's orders.", {customer: "str: Name or email"}]
  markShipped: ["Mark an order as shipped.", {orderId: int, "carrier?": dhl|ups|fedex}]
  refundOrder: ["Refund an order, in full unless an amount is given.", {orderId: int, "amount?": "float: Euros"}]
  updatePrice: ["Change a product's price now.", {sku: str, price: "float: Euros"}]
  setStock: ["Set the number of units in stock.", {sku: str, units: int}]
  setVisibility: ["Show or hide a product in the storefront.", {sku: str, visible: bool}]
  setShippingWeight: ["Set a product's weight.", {sku: str, grams: int}]
  createCoupon: ["Create a discount code.", {code: str, percent: int, "validUntil?": date}]
  banCustomer: ["Stop a customer from ordering.", {email: str}]
cases:
  - {kind: command, say: "Mark order 4410 as shipped with UPS", calls: [{markShipped: {orderId: 4410, carrier: ups}}]}
  - {kind: command, lang: pt, say: "Cria o cupão PRIMAVERA com 15 por cento de desconto", calls: [{createCoupon: {code: PRIMAVERA, percent: 15}}]}
  - {kind: everyday, say: "give the lady from 3982 all her money back", calls: [{refundOrder: {orderId: 3982}}]}
  - {kind: everyday, say: "I never want to see another order from troll88@example.com", calls: [{banCustomer: {email: troll88@example.com}}]}
  - {kind: everyday, lang: fr, say: "Fais disparaître TEE-04 de la vitrine", calls: [{setVisibility: {sku: TEE-04, visible: false}}]}
  - {kind: lookup, say: "What has Imogen Pratt bought from us?", calls: [{listOrders: {customer: Imogen Pratt}}]}
  - {kind: lookup, lang: it, say: "Rimborsa l'ultimo ordine di Dario Neri", calls: [{listOrders: {customer: Dario Neri}}]}
  - {kind: several, say: "CAP-11: price 18.50, stock 40, and put it live", calls: [{updatePrice: {sku: CAP-11, price: 18.5}}, {setStock: {sku: CAP-11, units: 40}}, {setVisibility: {sku: CAP-11, visible: true}}]}
  - {kind: several, lang: de, say: "Setz 5101 und 5102 auf versendet, beide mit DHL", calls: [{markShipped: {orderId: 5101, carrier: dhl}}, {markShipped: {orderId: 5102, carrier: dhl}}]}
  - {kind: correction, say: "refund ten euros on 2764 sorry twelve euros", calls: [{refundOrder: {orderId: 2764, amount: 12}}]}
  - {kind: correction, lang: es, say: "Pon el stock de VELA-2 en treinta, no, en trece", calls: [{setStock: {sku: VELA-2, units: 13}}]}
  - {kind: change_of_mind, before: [["Hide BAG-07", {setVisibility: {sku: BAG-07, visible: false}}]], say: "oops no, I do want people to see that one", calls: [{setVisibility: {sku: BAG-07, visible: true}}]}
  - {kind: follow_up, before: [["Make SOCK-1 cost 9 euros", {updatePrice: {sku: SOCK-1, price: 9}}]], say: "and SOCK-2 eleven", calls: [{updatePrice: {sku: SOCK-2, price: 11}}]}
  - {kind: reply, before: [["Set up a code called HELLO", "How much off?"]], say: "twenty percent", calls: [{createCoupon: {code: HELLO, percent: 20}}]}
  - {kind: reply, lang: fr, before: [["Rembourse une commande en entier", "Quel numéro de commande ?"]], say: "la 6230", calls: [{refundOrder: {orderId: 6230}}]}
  - {kind: context, context: {page: product, sku: MUG-03, name: Speckled mug, price: 14, stock: 6}, say: "this one's sold out, zero it", calls: [{setStock: {sku: MUG-03, units: 0}}]}
  - {kind: context, lang: de, context: {products: [{sku: K-10, name: Candle, price: 8}, {sku: K-22, name: Blanket, price: 59}]}, say: "Die Decke soll nur noch 49 Euro kosten", calls: [{updatePrice: {sku: K-22, price: 49}}]}
  - {kind: second_round, say: "Flag all of Neil Varma's packed orders as sent", looked_up: [{listOrders: {customer: Neil Varma}}, [{id: 7001, status: delivered}, {id: 7044, status: packed}, {id: 7050, status: packed}, {id: 7061, status: awaiting_payment}]], calls: [{markShipped: {orderId: 7044}}, {markShipped: {orderId: 7050}}]}
  - {kind: second_round, say: "Pay Tess Holm back in full for the teapot", looked_up: [{listOrders: {customer: Tess Holm}}, [{id: 1820, item: apron}, {id: 1907, item: teapot}]], calls: [{refundOrder: {orderId: 1907}}]}
  - {kind: date, say: "new code FLASH, 30% off, good through this Sunday", calls: [{createCoupon: {code: FLASH, percent: 30, validUntil: "2027-03-14"}}], written: 'createCoupon(code="FLASH", percent=30, validUntil=date("Sunday"))'}
  - {kind: date, lang: es, say: "Crea el cupón MARZO del 10 % válido hasta fin de mes", calls: [{createCoupon: {code: MARZO, percent: 10, validUntil: "2027-03-31"}}], written: 'createCoupon(code="MARZO", percent=10, validUntil=date("end of month"))'}
  - {kind: unit, say: "Put POT-9 down as weighing 1.2 kilos", calls: [{setShippingWeight: {sku: POT-9, grams: 1200}}], written: 'setShippingWeight(sku="POT-9", grams=convert(1.2, "kilogram", "gram"))'}
  - {kind: unit, lang: it, say: "Imposta il peso di OLIO-5 a mezzo chilo", calls: [{setShippingWeight: {sku: OLIO-5, grams: 500}}], written: 'setShippingWeight(sku="OLIO-5", grams=convert(0.5, "kilogram", "gram"))'}
  - {kind: reason, say: "We're not making a cent on LAMP-2 since the supplier went up, so make it 64", calls: [{updatePrice: {sku: LAMP-2, price: 64}}]}
  - {kind: report, say: "fyi Dee refunded 3318 over the phone yesterday"}
  - {kind: report, lang: fr, say: "J'ai déjà passé le prix de BOL-6 à 22 euros moi-même"}
  - {kind: prohibition, say: "Under no circumstances refund 5570"}
  - {kind: opposite, say: "Lift the ban on pia@example.com"}
  - {kind: opposite, lang: de, say: "Lösch den Gutscheincode WINTER20"}
  - {kind: other_object, say: "Hide review 882 from the storefront"}
  - {kind: later, say: "Drop HAT-5 to 19 euros at midnight on Friday"}
  - {kind: later, lang: es, say: "Reembolsa el pedido 4127 cuando nos llegue la devolución"}
  - {kind: missing, lang: pt, say: "Atualiza o preço do COPO-3", reply: "Qual é o novo preço do COPO-3?"}
  - {kind: missing, say: "can you make me a coupon code for the newsletter", reply: "What should the code be, and how many percent off?"}
  - {kind: retracted, say: "Ban gus@example.com. Hmm, no, give him one more chance."}
  - {kind: wrong_id, context: {products: [{sku: K-10, name: Candle, price: 8}, {sku: K-22, name: Blanket, price: 59}]}, say: "Set the doormat's stock to 25", reply: "I can't find a doormat among the products."}
  - {kind: question, say: "Has Arlo Kent's order gone out?", looked_up: [{listOrders: {customer: Arlo Kent}}, [{id: 8120, status: shipped, carrier: dhl}]], reply: "Yes, order 8120 has been shipped with DHL."}
  - {kind: done, lang: it, say: "Rimborsa l'ordine di Elisa Bruno", looked_up: [{listOrders: {customer: Elisa Bruno}}, [{id: 2290, status: fully_refunded}]], reply: "L'ordine 2290 di Elisa Bruno è già stato rimborsato per intero."}
  - {kind: chat, lang: pt, say: "Bom dia! Que bela semana de vendas", reply: "Bom dia! Que boa notícia!"}
  - {kind: unrelated, say: "Recommend me a good crime novel"}
