instructions: You administer a multiplayer game server.
tools:
  list_players: ["List online players with ping and status.", {}]
  kick: ["Disconnect a player.", {player: str}]
  ban: ["Ban a player.", {player: str, "hours?": "int: Omit for permanent"}]
  whitelist_add: ["Allow players to join.", {players: "str[]"}]
  set_pvp: ["Switch player combat.", {enabled: bool}]
  set_weather: ["Set the weather now.", {weather: clear|rain|storm|snow}]
  broadcast: ["Send a message to all players now.", {message: str}]
  give_items: ["Give items to a player.", {player: str, items: {type: array, items: {type: object, properties: {item: {type: string, enum: [sword, torch, bread, arrow]}, count: {type: integer}}, required: [item, count]}}}]
  schedule_restart: ["Schedule one restart.", {at: datetime}]
  set_regions: ["Set the countries that may connect.", {countries: "str[]: ISO 3166 alpha-2 codes"}]
cases:
  - {kind: everyday, say: "boot Zorp", calls: [{"kick": {"player": "Zorp"}}]}
  - {kind: everyday, say: "I never want to see xGrief on here again", calls: [{"ban": {"player": "xGrief"}}]}
  - {kind: everyday, say: "who's on", calls: [{"list_players": {}}]}
  - {kind: everyday, say: "make it so people can't hurt each other", calls: [{"set_pvp": {"enabled": false}}]}
  - {kind: everyday, say: "enough drizzle, let's have some sun", calls: [{"set_weather": {"weather": "clear"}}]}
  - {kind: everyday, say: "tell everyone the boss fight starts at spawn", calls: [{"broadcast": {"message": ["The boss fight starts at spawn", any]}}]}
  - {kind: everyday, say: "Mika and Juno are friends of mine, let them in", calls: [{"whitelist_add": {"players": [["Mika", "Juno"]]}}]}
  - {kind: everyday, say: "hook Pip up with a sword and 20 arrows", calls: [{"give_items": {"player": "Pip", "items": [[{"item": "sword", "count": 1}, {"item": "arrow", "count": 20}]]}}]}
  - {kind: everyday, lang: de, say: "Nur noch Leute aus Deutschland und Österreich reinlassen", calls: [{"set_regions": {"countries": [["DE", "AT"]]}}]}
  - {kind: everyday, lang: fr, say: "fais tomber des flocons", calls: [{"set_weather": {"weather": "snow"}}]}
  - {kind: everyday, lang: es, say: "que se puedan pegar entre ellos", calls: [{"set_pvp": {"enabled": true}}]}
  - {kind: everyday, lang: it, say: "butta fuori Lupo99", calls: [{"kick": {"player": "Lupo99"}}]}
  - {kind: everyday, lang: pt, say: "arranja cinco tochas e dois pães pro Tico", calls: [{"give_items": {"player": "Tico", "items": [[{"item": "torch", "count": 5}, {"item": "bread", "count": 2}]]}}]}
  - {kind: command, say: "Restrict connections to Norway, Sweden and Finland", calls: [{"set_regions": {"countries": [["NO", "SE", "FI"]]}}]}
  - {kind: lookup, say: "kick whoever's afk", calls: [{"list_players": {}}]}
  - {kind: lookup, lang: fr, say: "qui a le pire ping ?", calls: [{"list_players": {}}]}
  - {kind: several, say: "pvp on and bring a storm", calls: [{"set_pvp": {"enabled": true}}, {"set_weather": {"weather": "storm"}}]}
  - {kind: several, lang: es, say: "expulsa a Rayo y a Nube", calls: [{"kick": {"player": "Rayo"}}, {"kick": {"player": "Nube"}}]}
  - {kind: correction, say: "ban Moss for 6, no, 12 hours", calls: [{"ban": {"player": "Moss", "hours": 12}}]}
  - {kind: change_of_mind, before: [["pvp on", {"set_pvp": {"enabled": true}}]], say: "nah bad idea, switch it back off", calls: [{"set_pvp": {"enabled": false}}]}
  - {kind: follow_up, lang: de, before: [["Setz Fips auf die Whitelist", {"whitelist_add": {"players": ["Fips"]}}]], say: "Und Krümel auch", calls: [{"whitelist_add": {"players": [["Krümel"]]}}]}
  - {kind: reply, before: [["kick someone for me", "Which player?"]], say: "DarkOtter", calls: [{"kick": {"player": "DarkOtter"}}]}
  - {kind: second_round, looked_up: [{"list_players": {}}, [{"name": "Ash", "afk": true}, {"name": "Bo", "afk": false}, {"name": "Cy", "afk": true}]], say: "kick whoever's afk", calls: [{"kick": {"player": "Ash"}}, {"kick": {"player": "Cy"}}]}
  - {kind: second_round, lang: pt, looked_up: [{"list_players": {}}, [{"name": "Lia", "ping": 40}, {"name": "Zeca", "ping": 520}]], say: "expulsa quem tem ping acima de 300", calls: [{"kick": {"player": "Zeca"}}]}
  - {kind: date, say: "reboot tomorrow at 4 am", calls: [{"schedule_restart": {"at": ["2027-03-11T04:00", "2027-03-11T04:00:00"]}}], written: "schedule_restart(at=date(\"tomorrow\", \"04:00\"))"}
  - {kind: date, lang: it, say: "riavvio domenica alle 23", calls: [{"schedule_restart": {"at": ["2027-03-14T23:00", "2027-03-14T23:00:00"]}}], written: "schedule_restart(at=date(\"Sunday\", \"23:00\"))"}
  - {kind: unit, say: "ban Vex for three days", calls: [{"ban": {"player": "Vex", "hours": 72}}], written: "ban(player=\"Vex\", hours=convert(3, \"day\", \"hour\"))"}
  - {kind: unit, say: "lock Snarl out for a week", calls: [{"ban": {"player": "Snarl", "hours": 168}}], written: "ban(player=\"Snarl\", hours=convert(1, \"week\", \"hour\"))"}
  - {kind: reason, say: "don't ban Rook, a kick is enough", calls: [{"kick": {"player": "Rook"}}]}
  - {kind: reason, say: "rain please, the crops are dying", calls: [{"set_weather": {"weather": "rain"}}]}
  - {kind: command, say: "broadcast: welcome to season four", calls: [{"broadcast": {"message": ["welcome to season four", any]}}]}
  - {kind: report, say: "another mod banned Vex an hour ago"}
  - {kind: report, lang: it, say: "Ho già dato io una spada a Pip"}
  - {kind: prohibition, say: "don't kick Ash, he's just eating"}
  - {kind: prohibition, lang: fr, say: "N'active surtout pas le pvp"}
  - {kind: opposite, say: "unban Moss"}
  - {kind: opposite, lang: es, say: "Quita a Juno de la lista blanca"}
  - {kind: other_object, say: "ban TNT from the map"}
  - {kind: other_object, say: "give Pip admin rights"}
  - {kind: later, lang: de, say: "Kick Zorp, falls er nochmal spammt"}
  - {kind: later, say: "restart every night at three"}
  - {kind: retracted, say: "make it snow, actually no, leave it"}
  - {kind: missing, lang: pt, say: "Agenda um reinício", reply: "Para que dia e hora?"}
  - {kind: done, looked_up: [{"list_players": {}}, [{"name": "Bo", "afk": false}]], say: "kick anyone afk", reply: "Nobody is AFK right now."}
  - {kind: question, say: "can a ban be temporary?", reply: "Yes, a ban can last a set number of hours."}
