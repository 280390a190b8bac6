instructions: "You keep a household budget in euros."
tools:
  set_limit: ["Set the monthly limit of a category.", {category: "groceries|dining|transport|fun|health|housing", amount: "float"}]
  get_remaining: ["Get what is left in a category this month.", {category: "groceries|dining|transport|fun|health|housing"}]
  add_expense: ["Record an expense.", {amount: "float", category: "groceries|dining|transport|fun|health|housing", "day?": "date"}]
  list_transactions: ["List recent transactions.", {"day?": "date"}]
  recategorize: ["Change the category of a transaction.", {tx_id: "str", category: "groceries|dining|transport|fun|health|housing"}]
  delete_transaction: ["Delete a transaction.", {tx_id: "str"}]
  fund_goal: ["Put money into a savings goal now.", {goal: "str", amount: "float"}]
contexts:
  main: {selected: {id: "t8", payee: "Shell", amount: 54, category: "fun"}, goals: ["Japan trip", "New bike"]}
cases:
  - {kind: everyday, say: "cap eating out at 150 a month", calls: [{set_limit: {category: "dining", amount: 150}}]}
  - {kind: everyday, say: "how much have I got left to blow on fun", calls: [{get_remaining: {category: "fun"}}]}
  - {kind: everyday, say: "stick twelve fifty down for the bus", calls: [{add_expense: {amount: 12.5, category: "transport"}}]}
  - {kind: everyday, say: "t14 is a duplicate, lose it", calls: [{delete_transaction: {tx_id: "t14"}}]}
  - {kind: everyday, say: "where's my money been going lately, show me each payment", calls: [{list_transactions: {}}]}
  - {kind: everyday, say: "t3 should count as supermarket shopping", calls: [{recategorize: {tx_id: "t3", category: "groceries"}}]}
  - {kind: everyday, lang: "de", say: "Schreib 40 Euro für den Zahnarzt auf", calls: [{add_expense: {amount: 40, category: "health"}}]}
  - {kind: everyday, lang: "fr", say: "Il me reste combien pour les courses ?", calls: [{get_remaining: {category: "groceries"}}]}
  - {kind: everyday, lang: "es", say: "Ponme un tope de 200 al mes en restaurantes", calls: [{set_limit: {category: "dining", amount: 200}}]}
  - {kind: everyday, lang: "it", say: "Segna 18 euro di taxi", calls: [{add_expense: {amount: 18, category: "transport"}}]}
  - {kind: everyday, lang: "pt", say: "Ainda sobra alguma coisa para lazer?", calls: [{get_remaining: {category: "fun"}}]}
  - {kind: change_of_mind, say: "too tight, go with 400", calls: [{set_limit: {category: "groceries", amount: 400}}], before: [["grocery limit 300", {set_limit: {category: "groceries", amount: 300}}]]}
  - {kind: change_of_mind, say: "wait, that got refunded, take it out", calls: [{delete_transaction: {tx_id: "t50"}}], before: [["log 30 for fun", {add_expense: {amount: 30, category: "fun"}}, {id: "t50"}]]}
  - {kind: change_of_mind, say: "oh I meant dining", calls: [{recategorize: {tx_id: "t51", category: "dining"}}], before: [["add 22 to groceries", {add_expense: {amount: 22, category: "groceries"}}, {id: "t51"}]]}
  - {kind: change_of_mind, lang: "de", say: "Nein, lieber doch 90", calls: [{set_limit: {category: "transport", amount: 90}}], before: [["Limit für Transport auf 120", {set_limit: {category: "transport", amount: 120}}]]}
  - {kind: date, say: "log 63 for groceries yesterday", calls: [{add_expense: {amount: 63, category: "groceries", day: "2027-03-09"}}], written: "add_expense(amount=63, category=\"groceries\", day=date(\"yesterday\"))"}
  - {kind: date, say: "what went out last Saturday", calls: [{list_transactions: {day: "2027-03-06"}}], written: "list_transactions(day=date(\"last Saturday\"))"}
  - {kind: date, lang: "es", say: "Apunta 25 de farmacia, de hace tres días", calls: [{add_expense: {amount: 25, category: "health", day: "2027-03-07"}}], written: "add_expense(amount=25, category=\"health\", day=date(\"3 days ago\"))"}
  - {kind: date, lang: "fr", say: "Montre mes dépenses d'hier", calls: [{list_transactions: {day: "2027-03-09"}}], written: "list_transactions(day=date(\"yesterday\"))"}
  - {kind: second_round, say: "all the Uber ones belong under transport", calls: [{recategorize: {tx_id: "t20", category: "transport"}}, {recategorize: {tx_id: "t24", category: "transport"}}], looked_up: [{list_transactions: {}}, [{id: "t20", payee: "Uber", amount: 19, category: "fun"}, {id: "t21", payee: "Lidl", amount: 47, category: "groceries"}, {id: "t24", payee: "Uber", amount: 8, category: "dining"}, {id: "t26", payee: "Netflix", amount: 9, category: "housing"}]]}
  - {kind: second_round, say: "delete the Lidl charge", calls: [{delete_transaction: {tx_id: "t21"}}], looked_up: [{list_transactions: {}}, [{id: "t20", payee: "Uber", amount: 19, category: "fun"}, {id: "t21", payee: "Lidl", amount: 47, category: "groceries"}, {id: "t24", payee: "Uber", amount: 8, category: "dining"}, {id: "t26", payee: "Netflix", amount: 9, category: "housing"}]]}
  - {kind: second_round, say: "remove any transaction under ten euros", calls: [{delete_transaction: {tx_id: "t24"}}, {delete_transaction: {tx_id: "t26"}}], looked_up: [{list_transactions: {}}, [{id: "t20", payee: "Uber", amount: 19, category: "fun"}, {id: "t21", payee: "Lidl", amount: 47, category: "groceries"}, {id: "t24", payee: "Uber", amount: 8, category: "dining"}, {id: "t26", payee: "Netflix", amount: 9, category: "housing"}]]}
  - {kind: second_round, lang: "it", say: "Sposta il pagamento Netflix in svago", calls: [{recategorize: {tx_id: "t26", category: "fun"}}], looked_up: [{list_transactions: {}}, [{id: "t20", payee: "Uber", amount: 19, category: "fun"}, {id: "t21", payee: "Lidl", amount: 47, category: "groceries"}, {id: "t24", payee: "Uber", amount: 8, category: "dining"}, {id: "t26", payee: "Netflix", amount: 9, category: "housing"}]]}
  - {kind: lookup, say: "put the Ikea payment under housing", calls: [{list_transactions: {}}]}
  - {kind: lookup, lang: "pt", say: "Apaga a transação da Zara", calls: [{list_transactions: {}}]}
  - {kind: context, context: "main", say: "this was fuel, so transport", calls: [{recategorize: {tx_id: "t8", category: "transport"}}]}
  - {kind: context, context: "main", say: "fifty towards Japan", calls: [{fund_goal: {goal: "Japan trip", amount: 50}}]}
  - {kind: context, context: "main", say: "get rid of this entry", calls: [{delete_transaction: {tx_id: "t8"}}]}
  - {kind: several, say: "fun limit 80 and health limit 60", calls: [{set_limit: {category: "fun", amount: 80}}, {set_limit: {category: "health", amount: 60}}]}
  - {kind: correction, say: "record 15, no 50, for dining", calls: [{add_expense: {amount: 50, category: "dining"}}]}
  - {kind: reply, say: "nine hundred", calls: [{set_limit: {category: "housing", amount: 900}}], before: [["change my housing limit", "To what amount?"]]}
  - {kind: report, say: "Jo already logged the 63 for groceries"}
  - {kind: report, lang: "fr", say: "Je supprimerai t14 moi-même"}
  - {kind: prohibition, say: "don't raise the dining limit to 300"}
  - {kind: opposite, context: "main", say: "withdraw 50 from the Japan trip goal"}
  - {kind: other_object, lang: "de", say: "Setz das Limit für die Bildschirmzeit auf zwei Stunden"}
  - {kind: later, context: "main", say: "if my bonus comes through put 200 in New bike"}
  - {kind: retracted, lang: "es", say: "Borra t3, no, mejor no"}
  - {kind: missing, lang: "it", say: "Aggiungi una spesa per i trasporti", reply: "Di quale importo?"}
  - {kind: missing, say: "lower my fun limit", reply: "What should the new limit be?"}
  - {kind: wrong_id, say: "delete the Amazon charge", looked_up: [{list_transactions: {}}, [{id: "t20", payee: "Uber", amount: 19, category: "fun"}, {id: "t21", payee: "Lidl", amount: 47, category: "groceries"}, {id: "t24", payee: "Uber", amount: 8, category: "dining"}, {id: "t26", payee: "Netflix", amount: 9, category: "housing"}]], reply: "I found no Amazon transaction."}
  - {kind: question, say: "how much was Lidl", looked_up: [{list_transactions: {}}, [{id: "t20", payee: "Uber", amount: 19, category: "fun"}, {id: "t21", payee: "Lidl", amount: 47, category: "groceries"}, {id: "t24", payee: "Uber", amount: 8, category: "dining"}, {id: "t26", payee: "Netflix", amount: 9, category: "housing"}]], reply: "The Lidl transaction was 47 euros."}
  - {kind: done, lang: "pt", say: "Põe o Lidl em supermercado", looked_up: [{list_transactions: {}}, [{id: "t20", payee: "Uber", amount: 19, category: "fun"}, {id: "t21", payee: "Lidl", amount: 47, category: "groceries"}, {id: "t24", payee: "Uber", amount: 8, category: "dining"}, {id: "t26", payee: "Netflix", amount: 9, category: "housing"}]], reply: "O Lidl já está nessa categoria."}
  - {kind: unknown, say: "will groceries get cheaper next year"}
  - {kind: reason, say: "delete t9, the shop never charged me", calls: [{delete_transaction: {tx_id: "t9"}}]}
