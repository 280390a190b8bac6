instructions: You control a video call for its host.
tools:
  setMicrophone: ["Mute or unmute your own microphone.", {muted: bool}]
  setCamera: ["Turn your camera on or off.", {enabled: bool}]
  setBackground: ["Choose your virtual background.", {effect: "none|blur|office|beach"}]
  muteParticipant: ["Mute another participant.", {participantId: str}]
  admitFromLobby: ["Admit a person who is waiting.", {participantId: str}]
  screenShare: ["Start or stop sharing your screen.", {action: "start|stop"}]
  recording: ["Control the recording.", {action: "start|pause|resume|stop"}]
  sendChat: ["Post a chat message, to everyone by default.", {text: str, "toParticipantId?": str}]
  openBreakoutRooms: ["Split the participants into rooms.", {rooms: int, "minutes?": "int: Time limit"}]
  leaveCall: ["Leave the call.", {"endForAll?": "bool: End the meeting for everyone"}]
contexts:
  call: {meeting: Quarterly planning, activeSpeaker: p3, participants: [{id: p1, name: Hannah Weiss}, {id: p2, name: Diego Paredes}, {id: p3, name: Noor Rahman}, {id: p4, name: Colin Baptiste}], lobby: [{id: p8, name: Yuki Mori}, {id: p9, name: Francesca Villa}]}
cases:
  - {kind: everyday, context: call, say: "oh they can't hear me, I've been talking to myself this whole time", calls: [{setMicrophone: {muted: false}}]}
  - {kind: everyday, context: call, say: "I'd rather they didn't watch me eat my breakfast", calls: [{setCamera: {enabled: false}}]}
  - {kind: everyday, context: call, say: "My room's a tip, make it all fuzzy behind me", calls: [{setBackground: {effect: blur}}]}
  - {kind: everyday, context: call, say: "Colin's dog is drowning everyone out, do something", calls: [{muteParticipant: {participantId: p4}}]}
  - {kind: everyday, context: call, say: "poor yuki has been stuck outside for ten minutes", calls: [{admitFromLobby: {participantId: p8}}]}
  - {kind: everyday, context: call, say: "Let them see what I'm looking at.", calls: [{screenShare: {action: start}}]}
  - {kind: everyday, context: call, say: "Let's get this on tape for the people who couldn't come", calls: [{recording: {action: start}}]}
  - {kind: everyday, context: call, say: "type to everybody that I'll be back in two", calls: [{sendChat: {text: any}}]}
  - {kind: everyday, context: call, say: "Time for some small-group work, two teams, fifteen minutes", calls: [{openBreakoutRooms: {rooms: 2, minutes: 15}}]}
  - {kind: everyday, context: call, say: "That's a wrap, shut the whole thing down for everybody", calls: [{leaveCall: {endForAll: true}}]}
  - {kind: command, context: call, say: "Pause the recording.", calls: [{recording: {action: pause}}]}
  - {kind: context, context: call, say: "mute whoever's talking right now", calls: [{muteParticipant: {participantId: p3}}]}
  - {kind: context, context: call, say: "Let both of the people waiting in", calls: [{admitFromLobby: {participantId: p8}}, {admitFromLobby: {participantId: p9}}]}
  - {kind: several, context: call, say: "mic off, camera off", calls: [{setMicrophone: {muted: true}}, {setCamera: {enabled: false}}]}
  - {kind: correction, context: call, say: "Could you mute Hannah, sorry, I mean Diego", calls: [{muteParticipant: {participantId: p2}}]}
  - {kind: change_of_mind, context: call, before: [["Share my screen", {screenShare: {action: start}}]], say: "no no no my inbox is open, take it down", calls: [{screenShare: {action: stop}}]}
  - {kind: follow_up, context: call, before: [["Pause recording for a sec", {recording: {action: pause}}]], say: "OK, carry on with it", calls: [{recording: {action: resume}}]}
  - {kind: reply, context: call, before: [["Send Hannah a private message", "What should it say?"]], say: "you're up next with the budget", calls: [{sendChat: {text: any, toParticipantId: p1}}]}
  - {kind: unit, context: call, say: "two breakout rooms for three quarters of an hour", calls: [{openBreakoutRooms: {rooms: 2, minutes: 45}}]}
  - {kind: reason, context: call, say: "I have to run to the dentist, so drop me out but don't end it for the others", calls: [{leaveCall: {endForAll: [false, null]}}]}
  - {kind: wrong_id, context: call, say: "Let Bartholomew in from the lobby"}
  - {kind: later, context: call, say: "start recording in twenty minutes when the client joins"}
  - {kind: chat, context: call, say: "Honestly this meeting could have been an email"}
  - {kind: opposite, context: call, say: "Unmute Diego for me"}
  - {kind: missing, context: call, say: "Can you post something in the chat?"}
  - {kind: everyday, lang: de, context: call, say: "Ich muss kurz husten, das muss keiner hören", calls: [{setMicrophone: {muted: true}}]}
  - {kind: several, lang: de, context: call, say: "Lass Francesca rein und starte dann die Aufnahme", calls: [{admitFromLobby: {participantId: p9}}, {recording: {action: start}}]}
  - {kind: change_of_mind, lang: de, context: call, before: [["Strand als Hintergrund", {setBackground: {effect: beach}}]], say: "oje, viel zu albern, lieber das Büro", calls: [{setBackground: {effect: office}}]}
  - {kind: everyday, lang: fr, context: call, say: "C'est bon, je suis coiffée, ils peuvent me voir", calls: [{setCamera: {enabled: true}}]}
  - {kind: everyday, lang: fr, context: call, say: "glisse discrètement à Noor qu'il lui reste cinq minutes", calls: [{sendChat: {text: any, toParticipantId: p3}}]}
  - {kind: reply, lang: fr, context: call, before: [["Ouvre des sous-groupes", "Combien de salles ?"]], say: "Deux, ça suffira", calls: [{openBreakoutRooms: {rooms: 2}}]}
  - {kind: everyday, lang: es, context: call, say: "Ya acabé con las diapositivas, no hace falta que sigan viendo mi escritorio", calls: [{screenShare: {action: stop}}]}
  - {kind: reason, lang: es, context: call, say: "Silencia a Hannah, que no se da cuenta de que hace eco", calls: [{muteParticipant: {participantId: p1}}]}
  - {kind: prohibition, lang: es, context: call, say: "ni se te ocurra encender mi cámara"}
  - {kind: everyday, lang: it, context: call, say: "Fammi sembrare al mare, con le palme dietro", calls: [{setBackground: {effect: beach}}]}
  - {kind: command, lang: it, context: call, say: "Interrompi definitivamente la registrazione.", calls: [{recording: {action: stop}}]}
  - {kind: question, lang: it, context: call, say: "chi c'è in sala d'attesa?"}
  - {kind: everyday, lang: pt, context: call, say: "A Francesca está batendo na porta, abre pra ela", calls: [{admitFromLobby: {participantId: p9}}]}
  - {kind: correction, lang: pt, context: call, say: "abre duas salas de dez minutos, não, melhor vinte minutos", calls: [{openBreakoutRooms: {rooms: 2, minutes: 20}}]}
  - {kind: retracted, lang: pt, context: call, say: "Sai da chamada... opa, não, esquece, ainda tenho uma pergunta pra eles"}
