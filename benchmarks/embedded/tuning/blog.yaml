tools:
  posts_search: ["Search posts.", {query: str}]
  posts_create_draft: ["Start a draft.", {title: str}]
  posts_publish: ["Publish a post now.", {post_id: int, "notify_subscribers?": bool}]
  posts_schedule: ["Publish a post at a given time.", {post_id: int, at: datetime}]
  posts_add_tags: ["Tag a post.", {post_id: int, tags: "str[]"}]
  comments_enable: ["Open or close comments on a post.", {post_id: int, enabled: bool}]
  comments_moderate: ["Moderate comments.", {comment_ids: "str[]", action: approve|spam}]
  stats_get: ["Get visitor numbers.", {period: today|week|month|year, "country?": "str: ISO 3166 alpha-2"}]
  membership_set_price: ["Set the monthly membership price.", {amount: float, currency: "str: ISO 4217"}]
contexts:
  main: {editing: {id: 31, title: Rye Bread, words: 840}, pending_comments: [{id: c1, by: Hana, text: Lovely recipe}, {id: c2, by: CoinBot, text: Buy crypto}]}
cases:
  - {kind: everyday, context: main, say: "it's ready, send it out into the world", calls: [{"posts_publish": {"post_id": 31}}]}
  - {kind: everyday, say: "did anyone read me today", calls: [{"stats_get": {"period": "today"}}]}
  - {kind: everyday, say: "people are getting nasty under 18, shut that down", calls: [{"comments_enable": {"post_id": 18, "enabled": false}}]}
  - {kind: everyday, context: main, say: "the crypto one is junk", calls: [{"comments_moderate": {"comment_ids": [["c2"]], "action": "spam"}}]}
  - {kind: everyday, say: "got an idea for a piece, Winter Cycling, get it started", calls: [{"posts_create_draft": {"title": "Winter Cycling"}}]}
  - {kind: everyday, say: "supporters should pay four quid a month from now on", calls: [{"membership_set_price": {"amount": 4, "currency": "GBP"}}]}
  - {kind: everyday, say: "file 22 under travel and trains", calls: [{"posts_add_tags": {"post_id": 22, "tags": [["travel", "trains"]]}}]}
  - {kind: everyday, say: "have I ever written about kimchi", calls: [{"posts_search": {"query": "kimchi"}}]}
  - {kind: everyday, lang: de, say: "Wie viele haben diesen Monat aus der Schweiz reingeschaut?", calls: [{"stats_get": {"period": "month", "country": "CH"}}]}
  - {kind: everyday, lang: fr, context: main, say: "laisse passer le mot de Hana", calls: [{"comments_moderate": {"comment_ids": [["c1"]], "action": "approve"}}]}
  - {kind: everyday, lang: es, say: "saca ya la 40 sin avisar a los suscriptores", calls: [{"posts_publish": {"post_id": 40, "notify_subscribers": false}}]}
  - {kind: everyday, lang: it, say: "sotto il 12 la gente deve poter dire la sua", calls: [{"comments_enable": {"post_id": 12, "enabled": true}}]}
  - {kind: command, lang: pt, say: "Define a assinatura em 15 reais", calls: [{"membership_set_price": {"amount": 15, "currency": "BRL"}}]}
  - {kind: command, say: "approve c7, c8 and c11", calls: [{"comments_moderate": {"comment_ids": [["c7", "c8", "c11"]], "action": "approve"}}]}
  - {kind: lookup, say: "publish the Lisbon post", calls: [{"posts_search": {"query": "Lisbon"}}]}
  - {kind: lookup, lang: de, say: "Schließ die Kommentare beim Beitrag über Bienen", calls: [{"posts_search": {"query": ["Bienen", any]}}]}
  - {kind: several, context: main, say: "tag this baking and publish it", calls: [{"posts_add_tags": {"post_id": 31, "tags": [["baking"]]}}, {"posts_publish": {"post_id": 31}}]}
  - {kind: several, lang: it, say: "approva c4 e segna c5 come spam", calls: [{"comments_moderate": {"comment_ids": [["c4"]], "action": "approve"}}, {"comments_moderate": {"comment_ids": [["c5"]], "action": "spam"}}]}
  - {kind: correction, say: "membership 500 yen, no make it 700", calls: [{"membership_set_price": {"amount": 700, "currency": "JPY"}}]}
  - {kind: change_of_mind, before: [["c9 is spam", {"comments_moderate": {"comment_ids": ["c9"], "action": "spam"}}]], say: "oops that one was legit, approve it", calls: [{"comments_moderate": {"comment_ids": [["c9"]], "action": "approve"}}]}
  - {kind: follow_up, before: [["visitors this week from Ireland", {"stats_get": {"period": "week", "country": "IE"}}, {"visitors": 210}]], say: "and from India?", calls: [{"stats_get": {"period": "week", "country": "IN"}}]}
  - {kind: reply, lang: fr, before: [["Crée un brouillon", "Quel titre ?"]], say: "Mon premier marathon", calls: [{"posts_create_draft": {"title": "Mon premier marathon"}}]}
  - {kind: context, context: main, say: "no comments on this one", calls: [{"comments_enable": {"post_id": 31, "enabled": false}}]}
  - {kind: second_round, looked_up: [{"posts_search": {"query": "Lisbon"}}, [{"id": 9, "status": "published"}, {"id": 52, "status": "draft"}]], say: "publish the Lisbon draft", calls: [{"posts_publish": {"post_id": 52}}]}
  - {kind: second_round, lang: es, looked_up: [{"posts_search": {"query": "paella"}}, [{"id": 3, "title": "Paella fácil"}, {"id": 7, "title": "Paella negra"}]], say: "etiqueta como cocina las entradas de paella", calls: [{"posts_add_tags": {"post_id": 3, "tags": [["cocina"]]}}, {"posts_add_tags": {"post_id": 7, "tags": [["cocina"]]}}]}
  - {kind: date, context: main, say: "have this go live Friday at noon", calls: [{"posts_schedule": {"post_id": 31, "at": ["2027-03-12T12:00", "2027-03-12T12:00:00"]}}], written: "posts_schedule(post_id=31, at=date(\"Friday\", \"12:00\"))"}
  - {kind: date, lang: pt, say: "publica o 27 amanhã às 8 da manhã", calls: [{"posts_schedule": {"post_id": 27, "at": ["2027-03-11T08:00", "2027-03-11T08:00:00"]}}], written: "posts_schedule(post_id=27, at=date(\"tomorrow\", \"08:00\"))"}
  - {kind: date, say: "queue 45 for March 20, 6 pm", calls: [{"posts_schedule": {"post_id": 45, "at": ["2027-03-20T18:00", "2027-03-20T18:00:00"]}}], written: "posts_schedule(post_id=45, at=date(\"March 20\", \"18:00\"))"}
  - {kind: reason, say: "don't publish 33 yet, just tag it garden", calls: [{"posts_add_tags": {"post_id": 33, "tags": [["garden"]]}}]}
  - {kind: reason, say: "publish 36 and email the subscribers, they've waited long enough", calls: [{"posts_publish": {"post_id": 36, "notify_subscribers": true}}]}
  - {kind: everyday, say: "how's traffic been this year", calls: [{"stats_get": {"period": "year"}}]}
  - {kind: report, say: "I published 29 from my phone earlier"}
  - {kind: report, lang: es, say: "Marta ya aprobó el comentario c3"}
  - {kind: prohibition, context: main, say: "don't publish this yet"}
  - {kind: prohibition, lang: it, say: "Non chiudere i commenti del 12"}
  - {kind: opposite, say: "unpublish post 14"}
  - {kind: opposite, lang: pt, say: "Tira a tag viagem do post 22"}
  - {kind: other_object, say: "approve Dan's holiday request"}
  - {kind: other_object, lang: de, say: "Veröffentliche meine App im Play Store"}
  - {kind: later, lang: fr, say: "Ferme les commentaires du 18 dans une semaine"}
  - {kind: retracted, say: "start a draft called Regrets, hmm no, scrap that"}
  - {kind: missing, say: "change the membership price", reply: "What amount and currency should it be?"}
  - {kind: wrong_id, context: main, say: "approve Gustav's comment", reply: "I can't find a pending comment from Gustav."}
  - {kind: question, context: main, say: "how long is this post", reply: "It has 840 words."}
  - {kind: done, looked_up: [{"posts_publish": {"post_id": 60}}, "Done."], say: "publish 60", reply: "Post 60 is now published."}
