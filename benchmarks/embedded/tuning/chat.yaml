instructions: You are built into a team chat app.
tools:
  postMessage: ["Post in a channel right away.", {channel: str, text: str}]
  sendDirect: ["Send a private message right away.", {user: str, text: str}]
  searchMessages: ["Search messages. Returns ids.", {query: str}]
  pinMessage: ["Pin a message in its channel.", {messageId: str}]
  joinChannel: ["Join a channel.", {channel: str}]
  inviteUsers: ["Add people to a channel.", {channel: str, users: "str[]"}]
  setPresence: ["Set your availability.", {presence: "online|away|invisible"}]
  pauseNotifications: ["Silence all notifications, starting now.", {minutes: int}]
  remindMe: ["Set a one-off reminder.", {text: str, at: datetime}]
contexts:
  design: {channel: design, messages: [{id: m301, from: Tariq, text: New mockups are ready}, {id: m302, from: Elsa, text: Review moved to room 4}, {id: m303, from: Bruno, text: Anyone up for lunch}]}
cases:
  - {kind: command, say: "post in general that the office is closed on Friday", calls: [{postMessage: {channel: [general, "#general"], text: ["The office is closed on Friday", any]}}]}
  - {kind: command, lang: pt, say: "Adiciona a Marta e o Nuno ao canal vendas", calls: [{inviteUsers: {channel: [vendas, "#vendas"], users: [[Marta, Nuno], [Nuno, Marta]]}}]}
  - {kind: everyday, say: "I'd like to lurk without anybody seeing I'm on", calls: [{setPresence: {presence: invisible}}]}
  - {kind: everyday, say: "ping Rosa that I'm running ten minutes late", calls: [{sendDirect: {user: [Rosa, "@Rosa"], text: ["I'm running ten minutes late", any]}}]}
  - {kind: everyday, lang: de, say: "Ich brauch jetzt mal 45 Minuten Ruhe vor dem Gebimmel", calls: [{pauseNotifications: {minutes: 45}}]}
  - {kind: lookup, say: "didn't somebody mention the offsite hotel somewhere", calls: [{searchMessages: {query: ["offsite hotel", any]}}]}
  - {kind: lookup, lang: it, say: "Fissa il messaggio con le regole per i rimborsi", calls: [{searchMessages: {query: ["regole per i rimborsi", any]}}]}
  - {kind: several, say: "show me as away and kill the pings for twenty minutes", calls: [{setPresence: {presence: away}}, {pauseNotifications: {minutes: 20}}]}
  - {kind: several, lang: es, say: "Méteme en el canal soporte y saluda allí de mi parte", calls: [{joinChannel: {channel: [soporte, "#soporte"]}}, {postMessage: {channel: [soporte, "#soporte"], text: ["Hola", any]}}]}
  - {kind: correction, say: "get me into frontend sorry backend", calls: [{joinChannel: {channel: [backend, "#backend"]}}]}
  - {kind: correction, lang: fr, say: "Dis en privé à Hugo, non, à Léa, que le devis est signé", calls: [{sendDirect: {user: ["Léa", "@Léa"], text: ["Le devis est signé", any]}}]}
  - {kind: change_of_mind, before: [["Mark me away", {setPresence: {presence: away}}]], say: "meeting's off, I'm around after all", calls: [{setPresence: {presence: online}}]}
  - {kind: follow_up, before: [["Add Noor to launch", {inviteUsers: {channel: launch, users: [Noor]}}]], say: "oh and Felix", calls: [{inviteUsers: {channel: [launch, "#launch"], users: [[Felix]]}}]}
  - {kind: follow_up, lang: de, before: [["Schreib Jana, dass der Server wieder läuft", {sendDirect: {user: Jana, text: Der Server läuft wieder}}]], say: "Und dem Moritz auch", calls: [{sendDirect: {user: [Moritz, "@Moritz"], text: ["Der Server läuft wieder", any]}}]}
  - {kind: reply, before: [["Announce that v2 is live", "In which channel?"]], say: "releases I guess", calls: [{postMessage: {channel: [releases, "#releases"], text: ["v2 is live", any]}}]}
  - {kind: context, context: design, say: "stick the one about the room to the top", calls: [{pinMessage: {messageId: m302}}]}
  - {kind: context, context: design, say: "privately tell whoever asked about lunch that I'm in", calls: [{sendDirect: {user: [Bruno, "@Bruno"], text: ["I'm in", any]}}]}
  - {kind: second_round, say: "pin Ivo's messages about the migration", looked_up: [{searchMessages: {query: migration}}, [{id: m11, from: Ivo, text: Migration plan}, {id: m14, from: Dana, text: Is the migration tonight}, {id: m19, from: Ivo, text: Migration rollback steps}]], calls: [{pinMessage: {messageId: m11}}, {pinMessage: {messageId: m19}}]}
  - {kind: date, say: "nudge me tomorrow at ten to nine in the morning about the standup notes", calls: [{remindMe: {text: ["standup notes", any], at: ["2027-03-11T08:50", "2027-03-11T08:50:00"]}}], written: 'remindMe(text="standup notes", at=date("tomorrow", "08:50"))'}
  - {kind: date, lang: fr, say: "Rappelle-moi lundi à 14h de relancer Karim", calls: [{remindMe: {text: ["relancer Karim", any], at: ["2027-03-15T14:00", "2027-03-15T14:00:00"]}}], written: 'remindMe(text="relancer Karim", at=date("Monday", "14:00"))'}
  - {kind: unit, say: "do not disturb for an hour and a half", calls: [{pauseNotifications: {minutes: 90}}], written: 'pauseNotifications(minutes=convert(1.5, "hour", "minute"))'}
  - {kind: unit, lang: it, say: "Silenzia tutto per tre ore", calls: [{pauseNotifications: {minutes: 180}}], written: 'pauseNotifications(minutes=convert(3, "hour", "minute"))'}
  - {kind: reason, say: "I don't want this in the channel, so DM Wes that his slides have last year's numbers", calls: [{sendDirect: {user: [Wes, "@Wes"], text: ["Your slides have last year's numbers", any]}}]}
  - {kind: reason, lang: it, say: "Da oggi sono reperibile e non posso perdermi niente, fammi entrare nel canale incidents", calls: [{joinChannel: {channel: [incidents, "#incidents"]}}]}
  - {kind: report, say: "Elsa added Tariq and Bruno to marketing this morning"}
  - {kind: report, lang: es, say: "Ya le digo yo a Pablo en persona que llego tarde"}
  - {kind: prohibition, say: "not a word in general about the reorg, ok"}
  - {kind: opposite, say: "get me out of the random channel"}
  - {kind: opposite, lang: de, say: "Wirf Lars aus dem Kanal vertrieb raus"}
  - {kind: other_object, say: "post on my LinkedIn that we're hiring"}
  - {kind: later, say: "At six tonight send Rosa a message saying happy anniversary"}
  - {kind: later, lang: pt, say: "Todo dia ao meio-dia me coloca como ausente"}
  - {kind: missing, say: "can you shoot Amir a message", reply: "What should the message to Amir say?"}
  - {kind: missing, lang: fr, say: "Invite quelqu'un dans le canal produit", reply: "Qui faut-il inviter dans le canal produit ?"}
  - {kind: retracted, say: "tell Gus the build is broken oh wait it just went green don't bother"}
  - {kind: wrong_id, say: "pin Hana's message about parking", looked_up: [{searchMessages: {query: parking}}, [{id: m71, from: Otto, text: Parking is full}, {id: m75, from: Lise, text: Parking passes at reception}]], reply: "I couldn't find a message from Hana about parking."}
  - {kind: question, context: design, say: "which room did Elsa say the review's in?", reply: "Elsa said the review moved to room 4."}
  - {kind: done, lang: es, say: "Fija el mensaje del horario de verano", looked_up: [{searchMessages: {query: horario de verano}}, [{id: m88, text: Horario de verano de 8 a 15, pinned: true}]], reply: "El mensaje del horario de verano ya está fijado."}
  - {kind: chat, say: "morning! hope you're doing well", reply: "Good morning! Hope you're well too."}
  - {kind: unrelated, say: "what's seventeen times twenty three"}
