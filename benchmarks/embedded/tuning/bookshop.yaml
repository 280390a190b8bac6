instructions: "You manage the customer's basket at a small online bookshop."
tools:
  basketAdd: ["Add copies of a book to those in the basket.", {book: "Dune|Emma|Dracula|Ulysses|Matilda|Beloved|Frankenstein", copies: int}]
  basketRemove: ["Remove all copies of a book.", {book: "Dune|Emma|Dracula|Ulysses|Matilda|Beloved|Frankenstein"}]
  basketList: ["Show the basket.", {}]
  giftCardAdd: ["Add a gift card to the basket.", {amountCents: "int: Value in euro cents"}]
  giftCardRemove: ["Remove a gift card from the basket.", {cardId: str}]
  orderLinesList: ["Show the lines of a past order.", {orderId: str}]
  checkOut: ["Buy what is in the basket.", {shipping: "standard|express|collect", "deliverOn?": date, "giftWrap?": bool}]
cases:
  - {kind: unknown, say: "Is your Dune the hardback or the paperback?"}
  - {kind: unknown, say: "whats express shipping cost"}
  - {kind: unknown, say: "Who won the Booker Prize last year?"}
  - {kind: unknown, say: "When do you close today?"}
  - {kind: unknown, lang: fr, say: "Les cartes cadeaux sont valables combien de temps ?"}
  - {kind: unknown, lang: pt, context: {accountId: AC-77}, say: "Qual é o endereço que está na minha conta?"}
  - {kind: question, say: "What can you do?", reply: "I can add or remove books and gift cards, show orders and check out."}
  - {kind: question, lang: de, say: "Welche Bücher habt ihr?", reply: "Dune, Emma, Dracula, Ulysses, Matilda, Beloved und Frankenstein."}
  - {kind: question, say: "what are the shipping options", reply: "Standard, express, or you can collect it."}
  - {kind: question, context: {accountId: AC-12, storeCreditEur: 14}, say: "Do I have any credit left?", reply: "Yes, you have 14 euros of store credit."}
  - {kind: chat, before: [["One Matilda", {basketAdd: {book: Matilda, copies: 1}}, 1]], say: "thanks, my niece will love it", reply: "You're welcome, I hope she enjoys it!"}
  - {kind: chat, before: [["Buy it all, express", {checkOut: {shipping: express}}, {id: B904}]], say: "Great, bye for now", reply: "Goodbye, and happy reading!"}
  - {kind: chat, lang: it, before: [["Togli Ulysses", {basketRemove: {book: Ulysses}}, 2]], say: "Perfetto, grazie mille", reply: "Prego!"}
  - {kind: chat, say: "hey there", reply: "Hello! How can I help?"}
  - {kind: wrong_id, context: {accountId: AC-310, name: Paul Okoro}, say: "pull up the order I placed at Christmas", reply: "I can't find that order's number. Which one is it?"}
  - {kind: wrong_id, lang: es, context: {userId: 8841}, say: "Enséñame mi pedido", reply: "No veo ningún número de pedido. ¿Cuál es?"}
  - {kind: wrong_id, say: "Take out the 50 euro gift card", looked_up: [{basketList: {}}, [{cardId: G1, valueEur: 10}, {cardId: G2, valueEur: 25}, {book: Emma, copies: 1}]], reply: "I found no 50 euro card, only 10 and 25 euro ones."}
  - {kind: missing, say: "I want a gift card for my dad", reply: "How much should the gift card be worth?"}
  - {kind: missing, say: "add two copies", reply: "Two copies of which book?"}
  - {kind: missing, lang: de, say: "Ich möchte jetzt bezahlen", reply: "Standardversand, Express oder Abholung?"}
  - {kind: second_round, say: "Kick out the ones that are on backorder", looked_up: [{basketList: {}}, [{book: Dune, status: in_stock}, {book: Ulysses, status: backorder}, {book: Beloved, status: backorder}, {book: Emma, status: in_stock}, {book: Dracula, status: backorder}]], calls: [{basketRemove: {book: Ulysses}}, {basketRemove: {book: Beloved}}, {basketRemove: {book: Dracula}}]}
  - {kind: second_round, say: "anything in my basket over 20 euros has to go", looked_up: [{basketList: {}}, [{book: Matilda, priceEur: 8}, {book: Dune, priceEur: 27}, {book: Emma, priceEur: 12}]], calls: [{basketRemove: {book: Dune}}]}
  - {kind: second_round, say: "I need the damaged ones from B771 again, same number of copies", looked_up: [{orderLinesList: {orderId: B771}}, [{book: Emma, copies: 2, state: damaged}, {book: Dune, copies: 1, state: fine}, {book: Frankenstein, copies: 1, state: damaged}, {book: Matilda, copies: 3, state: fine}]], calls: [{basketAdd: {book: Emma, copies: 2}}, {basketAdd: {book: Frankenstein, copies: 1}}]}
  - {kind: second_round, say: "Remove what's unavailable, then send the rest express to arrive Monday", looked_up: [{basketList: {}}, [{book: Beloved, available: true}, {book: Dracula, available: true}, {book: Matilda, available: false}]], calls: [{basketRemove: {book: Matilda}}, {checkOut: {shipping: express, deliverOn: "2027-03-15"}}], written: "basketRemove(book=\"Matilda\")\ncheckOut(shipping=\"express\", deliverOn=date(\"Monday\"))"}
  - {kind: second_round, lang: fr, say: "Enlève les cartes cadeaux pour Léa", looked_up: [{basketList: {}}, [{cardId: G4, recipient: Léa}, {cardId: G5, recipient: Hugo}, {cardId: G8, recipient: Léa}, {book: Dune, copies: 1}]], calls: [{giftCardRemove: {cardId: G4}}, {giftCardRemove: {cardId: G8}}]}
  - {kind: second_round, lang: pt, say: "Tire do carrinho os livros que coloquei ontem", looked_up: [{basketList: {}}, [{book: Emma, added: "2027-03-02"}, {book: Dracula, added: "2027-03-09"}, {book: Dune, added: "2027-03-10"}, {book: Ulysses, added: "2027-03-09"}]], calls: [{basketRemove: {book: Dracula}}, {basketRemove: {book: Ulysses}}]}
  - {kind: done, say: "I'll take it, standard post", looked_up: [{checkOut: {shipping: standard}}, {orderId: B915, arrives: "2027-03-16"}], reply: "Order B915 is placed and arrives on 16 March."}
  - {kind: done, lang: es, say: "Quita Dune de la cesta", looked_up: [{basketRemove: {book: Dune}}, {removed: Dune, booksLeft: 2}], reply: "He quitado Dune; quedan dos libros en la cesta."}
  - {kind: change_of_mind, before: [["Dracula, one copy", {basketAdd: {book: Dracula, copies: 1}}, 1], ["and one Emma", {basketAdd: {book: Emma, copies: 1}}, 2]], say: "hang on, I don't want the vampire one", calls: [{basketRemove: {book: Dracula}}]}
  - {kind: change_of_mind, before: [["four Beloved for book club", {basketAdd: {book: Beloved, copies: 4}}, 4]], say: "two of them already own it so just two", calls: [{basketRemove: {book: Beloved}}, {basketAdd: {book: Beloved, copies: 2}}]}
  - {kind: change_of_mind, before: [["A copy of Dune", {basketAdd: {book: Dune, copies: 1}}, {id: A7}]], say: "Actually three in total", calls: [{basketAdd: {book: Dune, copies: 2}}]}
  - {kind: change_of_mind, before: [["add a 20 euro gift card", {giftCardAdd: {amountCents: 2000}}, {id: G17}]], say: "nah scrap that", calls: [{giftCardRemove: {cardId: G17}}]}
  - {kind: change_of_mind, before: [["one of the horror ones, Dracula or Frankenstein", {basketAdd: {book: Dracula, copies: 1}}, 3]], say: "no, the other one", calls: [{basketRemove: {book: Dracula}}, {basketAdd: {book: Frankenstein, copies: 1}}]}
  - {kind: change_of_mind, lang: it, before: [["Tre copie di Matilda", {basketAdd: {book: Matilda, copies: 3}}, 3]], say: "Anzi, ne voglio solo una", calls: [{basketRemove: {book: Matilda}}, {basketAdd: {book: Matilda, copies: 1}}]}
  - {kind: change_of_mind, lang: es, before: [["Un ejemplar de Emma", {basketAdd: {book: Emma, copies: 1}}, 1], ["Y uno de Ulysses", {basketAdd: {book: Ulysses, copies: 1}}, 2]], say: "Espera, el último no lo quiero", calls: [{basketRemove: {book: Ulysses}}]}
  - {kind: reply, before: [["check out, gift wrapped", "Standard, express or collect?"]], say: "I'll come and get it", calls: [{checkOut: {shipping: collect, giftWrap: true}}]}
  - {kind: reply, lang: pt, before: [["Quero ver um pedido antigo", "Qual é o número do pedido?"]], say: "é o B402", calls: [{orderLinesList: {orderId: B402}}]}
  - {kind: unit, say: "a gift card for twelve euros fifty", calls: [{giftCardAdd: {amountCents: 1250}}], written: 'giftCardAdd(amountCents=convert(12.5, "euro", "cent"))'}
  - {kind: unit, lang: de, say: "Leg noch einen Gutschein über 30 Euro dazu", calls: [{giftCardAdd: {amountCents: 3000}}], written: 'giftCardAdd(amountCents=convert(30, "euro", "cent"))'}
  - {kind: everyday, say: "the twins each need their own Matilda", calls: [{basketAdd: {book: Matilda, copies: 2}}]}
  - {kind: everyday, say: "Who am I kidding, I'll never read Ulysses. Put it back on the shelf.", calls: [{basketRemove: {book: Ulysses}}]}
  - {kind: everyday, say: "remind me what I've picked", calls: [{basketList: {}}]}
  - {kind: everyday, say: "take my money and send it the fastest way", calls: [{checkOut: {shipping: express}}]}
  - {kind: everyday, lang: fr, say: "Je craque, je prends un Frankenstein", calls: [{basketAdd: {book: Frankenstein, copies: 1}}]}
  - {kind: everyday, lang: it, say: "Cosa avevo comprato con il B118?", calls: [{orderLinesList: {orderId: B118}}]}
