instructions: You help a software team with its issue tracker.
tools:
  searchIssues: ["Find issues by text. Returns keys, status and assignee.", {query: str}]
  createIssue: ["File a new issue.", {title: str, "type?": "bug|feature|task", "priority?": "low|medium|high|critical"}]
  assignIssue: ["Set the assignee.", {key: "str: e.g. WEB-12", assignee: "str: Person's name"}]
  transitionIssue: ["Move an issue to a status.", {key: str, status: "todo|in_progress|in_review|done"}]
  addComment: ["Comment on an issue.", {key: str, body: str}]
  addLabels: ["Add labels to an issue.", {key: str, labels: "str[]"}]
  logWork: ["Record time spent on an issue.", {key: str, minutes: int}]
  setDueDate: ["Set the deadline.", {key: str, due: date}]
  watchIssue: ["Subscribe to an issue's notifications.", {key: str}]
contexts:
  board: {user: Nadia, open_issue: WEB-41, issues: [{key: WEB-41, title: Checkout button overlaps footer, status: todo, assignee: Piet}, {key: WEB-44, title: Dark mode, status: in_progress, assignee: Nadia}, {key: API-9, title: Rate limiter drops requests, status: in_review, assignee: Omar}]}
cases:
  - {kind: command, say: "label WEB-18 with regression and safari", calls: [{addLabels: {key: WEB-18, labels: [[regression, safari], [safari, regression]]}}]}
  - {kind: command, lang: de, say: "Leg bitte einen Bug mit hoher Priorität an: PDF-Export stürzt ab", calls: [{createIssue: {title: ["PDF-Export stürzt ab", any], type: bug, priority: high}}]}
  - {kind: everyday, say: "keep me in the loop on API-33", calls: [{watchIssue: {key: API-33}}]}
  - {kind: everyday, say: "OPS-7 is more Farid's area, put it on his plate", calls: [{assignIssue: {key: OPS-7, assignee: Farid}}]}
  - {kind: everyday, lang: fr, say: "Tu peux refiler WEB-62 à Margaux ?", calls: [{assignIssue: {key: WEB-62, assignee: Margaux}}]}
  - {kind: lookup, say: "has anybody filed something about the flickering sidebar", calls: [{searchIssues: {query: ["flickering sidebar", any]}}]}
  - {kind: lookup, lang: es, say: "Cierra la incidencia esa de los correos duplicados", calls: [{searchIssues: {query: ["correos duplicados", any]}}]}
  - {kind: several, say: "Hand API-20 to Lucy and flip it to in review", calls: [{assignIssue: {key: API-20, assignee: Lucy}}, {transitionIssue: {key: API-20, status: in_review}}]}
  - {kind: several, lang: it, say: "Segna 25 minuti su WEB-3 e poi chiudila", calls: [{logWork: {key: WEB-3, minutes: 25}}, {transitionIssue: {key: WEB-3, status: done}}]}
  - {kind: correction, say: "put forty minutes on OPS-15 no sorry fifty", calls: [{logWork: {key: OPS-15, minutes: 50}}]}
  - {kind: correction, lang: pt, say: "Passa a API-6 para o Tiago, quer dizer, para a Beatriz", calls: [{assignIssue: {key: API-6, assignee: Beatriz}}]}
  - {kind: change_of_mind, before: [["Close WEB-27", {transitionIssue: {key: WEB-27, status: done}}]], say: "ugh too early, it should only be in review", calls: [{transitionIssue: {key: WEB-27, status: in_review}}]}
  - {kind: follow_up, before: [["Subscribe me to OPS-2", {watchIssue: {key: OPS-2}}]], say: "OPS-5 as well", calls: [{watchIssue: {key: OPS-5}}]}
  - {kind: follow_up, before: [["New issue: update the privacy page", {createIssue: {title: Update the privacy page}}, {key: WEB-90}]], say: "Yusuf should get that one", calls: [{assignIssue: {key: WEB-90, assignee: Yusuf}}]}
  - {kind: reply, lang: de, before: [["Buch meine Zeit auf API-14", "Wie lange hast du daran gearbeitet?"]], say: "fünfunddreißig Minuten", calls: [{logWork: {key: API-14, minutes: 35}}]}
  - {kind: context, context: board, say: "I'll take this one, put my name on it", calls: [{assignIssue: {key: WEB-41, assignee: Nadia}}]}
  - {kind: context, context: board, say: "note on the rate limiter thing that it only happens above 500 rps", calls: [{addComment: {key: API-9, body: ["It only happens above 500 rps", any]}}]}
  - {kind: second_round, say: "Move Greta's onboarding issues over to Sam", looked_up: [{searchIssues: {query: onboarding}}, [{key: WEB-70, assignee: Greta}, {key: WEB-71, assignee: Piet}, {key: WEB-75, assignee: Greta}]], calls: [{assignIssue: {key: WEB-70, assignee: Sam}}, {assignIssue: {key: WEB-75, assignee: Sam}}]}
  - {kind: second_round, lang: fr, say: "Ferme le ticket sur le logo flou", looked_up: [{searchIssues: {query: logo}}, [{key: WEB-8, title: Logo trop grand sur mobile, status: todo}, {key: WEB-13, title: Logo flou sur écran Retina, status: in_review}]], calls: [{transitionIssue: {key: WEB-13, status: done}}]}
  - {kind: date, say: "API-51 needs to land by this Friday, set that as the deadline", calls: [{setDueDate: {key: API-51, due: "2027-03-12"}}], written: 'setDueDate(key="API-51", due=date("Friday"))'}
  - {kind: date, say: "make OPS-30 due the last day of the month", calls: [{setDueDate: {key: OPS-30, due: "2027-03-31"}}], written: 'setDueDate(key="OPS-30", due=date("end of month"))'}
  - {kind: unit, say: "book two and a half hours against WEB-55", calls: [{logWork: {key: WEB-55, minutes: 150}}], written: 'logWork(key="WEB-55", minutes=convert(2.5, "hour", "minute"))'}
  - {kind: reason, lang: es, say: "Kofi no vuelve hasta abril, así que pásale API-12 a Hanna", calls: [{assignIssue: {key: API-12, assignee: Hanna}}]}
  - {kind: reason, say: "Don't close OPS-19, just throw it back to todo", calls: [{transitionIssue: {key: OPS-19, status: todo}}]}
  - {kind: report, say: "fyi Omar logged ninety minutes on API-9 yesterday"}
  - {kind: report, lang: es, say: "Luego le asigno yo mismo WEB-22 a Carmen"}
  - {kind: prohibition, say: "whatever you do, WEB-31 must not be moved to done"}
  - {kind: opposite, say: "Take the regression label off WEB-18"}
  - {kind: opposite, lang: de, say: "Ich will zu API-33 keine Benachrichtigungen mehr, trag mich da aus"}
  - {kind: other_object, say: "create a new git branch called hotfix-cart"}
  - {kind: later, say: "close API-20 once the deploy has gone through"}
  - {kind: later, lang: it, say: "Ogni venerdì registra in automatico 30 minuti su OPS-1"}
  - {kind: missing, say: "OPS-11 needs a deadline, can you set one", reply: "When should OPS-11 be due?"}
  - {kind: missing, lang: pt, say: "Registra o meu tempo na WEB-47", reply: "Quanto tempo você trabalhou na WEB-47?"}
  - {kind: retracted, say: "assign WEB-5 to Lucy, hm, no, leave it as it is"}
  - {kind: wrong_id, context: board, say: "watch the issue about the broken captcha", looked_up: [{searchIssues: {query: broken captcha}}, [{key: WEB-2, title: Broken link on the careers page}]], reply: "I couldn't find an issue about the broken captcha."}
  - {kind: question, lang: fr, context: board, say: "Qui s'occupe du ticket que j'ai sous les yeux ?", reply: "C'est Piet qui s'occupe de WEB-41."}
  - {kind: done, say: "Give the cookie banner issue to Piet", looked_up: [{searchIssues: {query: cookie banner}}, [{key: WEB-36, title: Cookie banner reappears, assignee: Piet}]], reply: "The cookie banner issue, WEB-36, is already assigned to Piet."}
  - {kind: chat, lang: pt, say: "Valeu, essa sprint foi puxada", reply: "De nada, bom descanso!"}
  - {kind: unrelated, say: "what's a good wine with risotto"}
