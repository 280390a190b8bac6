tools:
  search_shows: ["Search the podcast directory.", {query: str}]
  subscribe: ["Follow a show.", {show_id: str, "notify?": "bool: Notify of new episodes"}]
  list_episodes: ["List the episodes of a show.", {show_id: str, "since?": date}]
  play_episode: ["Play an episode now.", {episode_id: str}]
  enqueue: ["Add an episode to the queue.", {episode_id: str}]
  download: ["Save an episode for offline listening.", {episode_id: str}]
  seek: ["Jump within the current episode.", {offset_seconds: "int: Negative goes back"}]
  set_speed: ["Set playback speed.", {rate: "float: 1 is normal"}]
  sleep_timer: ["Stop playback after a while.", {minutes: int}]
contexts:
  p: {playing: {episode_id: e40, title: The Salt Roads, show: Deep Past, speed: 1.5}, subscribed: {s1: Deep Past, s2: Money Mondays}, suggested_shows: {s8: Night Garden, s9: Offside Trap}, inbox: {e51: Octopus Minds, e52: Pensions Explained, e53: Fall of Carthage}}
cases:
  - {kind: command, context: p, say: "play octopus minds", calls: [{play_episode: {episode_id: e51}}]}
  - {kind: command, lang: de, say: "Geschwindigkeit auf 1,25", calls: [{set_speed: {rate: 1.25}}]}
  - {kind: command, context: p, say: "Follow Night Garden and ping me when there's a new one", calls: [{subscribe: {show_id: s8, notify: true}}]}
  - {kind: everyday, say: "what did she just say, gimme the last twenty seconds again", calls: [{seek: {offset_seconds: -20}}]}
  - {kind: everyday, context: p, say: "They sound like chipmunks, let them talk normally", calls: [{set_speed: {rate: 1}}]}
  - {kind: everyday, lang: fr, say: "Je m'endors, coupe tout dans vingt-cinq minutes", calls: [{sleep_timer: {minutes: 25}}]}
  - {kind: lookup, say: "Got anything about beekeeping?", calls: [{search_shows: {query: ["beekeeping", any]}}]}
  - {kind: lookup, lang: es, say: "Suscríbeme a Crónicas del Faro", calls: [{search_shows: {query: Crónicas del Faro}}]}
  - {kind: several, context: p, say: "Line up the Carthage one, then the pensions one behind it", calls: [{enqueue: {episode_id: e53}}, {enqueue: {episode_id: e52}}]}
  - {kind: several, lang: it, say: "Velocità doppia e spegni tra dieci minuti", calls: [{set_speed: {rate: 2}}, {sleep_timer: {minutes: 10}}]}
  - {kind: correction, say: "skip ahead thirty no forty five seconds", calls: [{seek: {offset_seconds: 45}}]}
  - {kind: correction, lang: pt, context: p, say: "Baixa o episódio dos polvos, não, o de Cartago", calls: [{download: {episode_id: e53}}]}
  - {kind: change_of_mind, before: [["Sleep timer 15 minutes", {sleep_timer: {minutes: 15}}]], say: "hm I'm not that tired, make it forty", calls: [{sleep_timer: {minutes: 40}}]}
  - {kind: follow_up, context: p, before: [["Download Octopus Minds", {download: {episode_id: e51}}]], say: "and the retirement one", calls: [{download: {episode_id: e52}}]}
  - {kind: follow_up, lang: de, before: [["Spring 30 Sekunden vor", {seek: {offset_seconds: 30}}]], say: "Immer noch Werbung, nochmal", calls: [{seek: {offset_seconds: 30}}]}
  - {kind: reply, context: p, before: [["Subscribe to one of those suggestions", "Night Garden or Offside Trap?"]], say: "the second", calls: [{subscribe: {show_id: s9}}]}
  - {kind: context, context: p, say: "keep this one on my phone for offline", calls: [{download: {episode_id: e40}}]}
  - {kind: context, lang: fr, context: p, say: "Montre-moi les autres épisodes de cette émission", calls: [{list_episodes: {show_id: s1}}]}
  - {kind: second_round, context: p, say: "Queue the Money Mondays episodes I haven't heard", looked_up: [{list_episodes: {show_id: s2}}, [{id: e60, played: true}, {id: e61, played: false}, {id: e62, played: true}, {id: e63, played: false}]], calls: [{enqueue: {episode_id: e61}}, {enqueue: {episode_id: e63}}]}
  - {kind: second_round, lang: es, say: "Quiero seguir Radio Cometa", looked_up: [{search_shows: {query: Radio Cometa}}, [{id: s31, title: Cometas y Planetas}, {id: s32, title: Radio Cometa}]], calls: [{subscribe: {show_id: s32}}]}
  - {kind: date, context: p, say: "What has Deep Past put out since the first of last month?", calls: [{list_episodes: {show_id: s1, since: "2027-02-01"}}], written: 'list_episodes(show_id="s1", since=date("last February 1"))'}
  - {kind: date, context: p, say: "any money mondays since yesterday", calls: [{list_episodes: {show_id: s2, since: "2027-03-09"}}], written: 'list_episodes(show_id="s2", since=date("yesterday"))'}
  - {kind: unit, say: "Rewind three minutes", calls: [{seek: {offset_seconds: -180}}], written: 'seek(offset_seconds=convert(-3, "minute", "second"))'}
  - {kind: unit, lang: it, say: "Ferma la riproduzione tra tre quarti d'ora", calls: [{sleep_timer: {minutes: 45}}], written: 'sleep_timer(minutes=convert(0.75, "hour", "minute"))'}
  - {kind: reason, context: p, say: "There won't be wifi on the ferry so grab Fall of Carthage now", calls: [{download: {episode_id: e53}}]}
  - {kind: reason, context: p, say: "Don't interrupt this one, just stick Octopus Minds in the queue", calls: [{enqueue: {episode_id: e51}}]}
  - {kind: report, context: p, say: "My brother subscribed to Offside Trap last week"}
  - {kind: prohibition, lang: pt, context: p, say: "Não baixes o Pensions Explained, estou sem espaço"}
  - {kind: opposite, context: p, say: "Unsubscribe from Money Mondays"}
  - {kind: opposite, lang: de, context: p, say: "Lösch den Download von Octopus Minds"}
  - {kind: other_object, context: p, say: "download my bank statement"}
  - {kind: later, lang: fr, context: p, say: "Lance Fall of Carthage demain à sept heures"}
  - {kind: later, context: p, say: "Play Pensions Explained when I get in the car tonight"}
  - {kind: missing, say: "could you set a sleep timer", reply: "For how many minutes?"}
  - {kind: retracted, lang: it, context: p, say: "Iscrivimi a Night Garden, anzi no, lascia stare"}
  - {kind: wrong_id, context: p, say: "Play the Deep Past episode on Vikings", looked_up: [{list_episodes: {show_id: s1}}, [{id: e40, title: The Salt Roads}, {id: e53, title: Fall of Carthage}]], reply: "I can't find a Deep Past episode on Vikings."}
  - {kind: question, context: p, say: "what speed am I on right now", reply: "You're listening at 1.5 times normal speed."}
  - {kind: done, say: "Subscribe me to Knit Wits", looked_up: [{search_shows: {query: Knit Wits}}, [{id: s70, title: Knit Wits, subscribed: true}]], reply: "You're already subscribed to Knit Wits."}
  - {kind: chat, lang: es, context: p, say: "Qué voz tan agradable tiene esta presentadora", reply: "¡Me alegra que te guste!"}
  - {kind: unrelated, say: "Will it rain in Cork this afternoon?"}
