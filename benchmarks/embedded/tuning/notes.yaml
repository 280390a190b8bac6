instructions: "You help with a note-taking app."
tools:
  newNote: ["Create a note.", {text: "str"}]
  findNotes: ["Search notes.", {query: "str"}]
  appendToNote: ["Add text to a note.", {noteId: "str", text: "str"}]
  setPinned: ["Pin or unpin a note.", {noteId: "str", pinned: "bool"}]
  trashNote: ["Move a note to the trash.", {noteId: "str"}]
  moveNote: ["Move a note to a notebook.", {noteId: "str", notebook: "work|personal|recipes|travel"}]
  shareNote: ["Share a note.", {noteId: "str", email: "str"}]
  notesByDay: ["List the notes written on a day.", {day: "date"}]
contexts:
  main: {open: {id: "n4", title: "Packing list", notebook: "personal"}, recent: [{id: "n6", title: "Lentil soup"}, {id: "n9", title: "Q2 goals"}]}
cases:
  - {kind: everyday, say: "jot down that the spare key is with Mrs Odum", calls: [{newNote: {text: ["The spare key is with Mrs Odum", any]}}]}
  - {kind: everyday, say: "where's that thing I wrote about sourdough", calls: [{findNotes: {query: ["sourdough", any]}}]}
  - {kind: everyday, say: "keep n12 stuck at the top", calls: [{setPinned: {noteId: "n12", pinned: true}}]}
  - {kind: everyday, say: "n8 is garbage, chuck it", calls: [{trashNote: {noteId: "n8"}}]}
  - {kind: everyday, say: "let ravi@example.com have a look at n3", calls: [{shareNote: {noteId: "n3", email: "ravi@example.com"}}]}
  - {kind: everyday, say: "n15 belongs with my job stuff", calls: [{moveNote: {noteId: "n15", notebook: "work"}}]}
  - {kind: everyday, lang: "de", say: "Halt mal fest: Zählerstand 4821", calls: [{newNote: {text: ["Zählerstand 4821", any]}}]}
  - {kind: everyday, lang: "fr", say: "J'avais écrit un truc sur le jardin, non ?", calls: [{findNotes: {query: ["jardin", any]}}]}
  - {kind: everyday, lang: "es", say: "La n7 ya no me sirve, fuera", calls: [{trashNote: {noteId: "n7"}}]}
  - {kind: everyday, lang: "it", say: "Segnati che la taglia di Anna è la 42", calls: [{newNote: {text: ["La taglia di Anna è la 42", any]}}]}
  - {kind: everyday, lang: "pt", say: "Deixa a n5 sempre lá em cima", calls: [{setPinned: {noteId: "n5", pinned: true}}]}
  - {kind: change_of_mind, say: "no, I didn't want it pinned", calls: [{setPinned: {noteId: "n2", pinned: false}}], before: [["pin n2", {setPinned: {noteId: "n2", pinned: true}}]]}
  - {kind: change_of_mind, say: "sorry, travel, not work", calls: [{moveNote: {noteId: "n11", notebook: "travel"}}], before: [["move n11 to work", {moveNote: {noteId: "n11", notebook: "work"}}]]}
  - {kind: change_of_mind, say: "eh, get rid of that again", calls: [{trashNote: {noteId: "n40"}}], before: [["note: buy a kayak", {newNote: {text: "Buy a kayak"}}, {id: "n40"}]]}
  - {kind: change_of_mind, lang: "fr", say: "Non, plutôt dans les recettes", calls: [{moveNote: {noteId: "n3", notebook: "recipes"}}], before: [["Mets n3 dans personnel", {moveNote: {noteId: "n3", notebook: "personal"}}]]}
  - {kind: date, say: "what did I scribble yesterday", calls: [{notesByDay: {day: "2027-03-09"}}], written: "notesByDay(day=date(\"yesterday\"))"}
  - {kind: date, say: "pull up my notes from last Friday", calls: [{notesByDay: {day: "2027-03-05"}}], written: "notesByDay(day=date(\"last Friday\"))"}
  - {kind: date, lang: "de", say: "Was habe ich vor drei Tagen notiert?", calls: [{notesByDay: {day: "2027-03-07"}}], written: "notesByDay(day=date(\"3 days ago\"))"}
  - {kind: second_round, say: "trash the Lisbon drafts", calls: [{trashNote: {noteId: "n21"}}, {trashNote: {noteId: "n25"}}], looked_up: [{findNotes: {query: "Lisbon"}}, [{id: "n21", title: "Lisbon itinerary draft", pinned: false}, {id: "n22", title: "Lisbon hotels", pinned: true}, {id: "n25", title: "Lisbon budget draft", pinned: false}]]}
  - {kind: second_round, say: "unpin whichever Lisbon notes are pinned", calls: [{setPinned: {noteId: "n22", pinned: false}}], looked_up: [{findNotes: {query: "Lisbon"}}, [{id: "n21", title: "Lisbon itinerary draft", pinned: false}, {id: "n22", title: "Lisbon hotels", pinned: true}, {id: "n25", title: "Lisbon budget draft", pinned: false}]]}
  - {kind: second_round, say: "share the Lisbon hotels note with mo@example.com", calls: [{shareNote: {noteId: "n22", email: "mo@example.com"}}], looked_up: [{findNotes: {query: "Lisbon"}}, [{id: "n21", title: "Lisbon itinerary draft", pinned: false}, {id: "n22", title: "Lisbon hotels", pinned: true}, {id: "n25", title: "Lisbon budget draft", pinned: false}]]}
  - {kind: second_round, lang: "es", say: "Mueve todas las notas de Lisboa a viajes", calls: [{moveNote: {noteId: "n21", notebook: "travel"}}, {moveNote: {noteId: "n22", notebook: "travel"}}, {moveNote: {noteId: "n25", notebook: "travel"}}], looked_up: [{findNotes: {query: "Lisboa"}}, [{id: "n21", title: "Lisbon itinerary draft", pinned: false}, {id: "n22", title: "Lisbon hotels", pinned: true}, {id: "n25", title: "Lisbon budget draft", pinned: false}]]}
  - {kind: lookup, say: "pin my note about the mortgage", calls: [{findNotes: {query: ["mortgage", any]}}]}
  - {kind: lookup, lang: "it", say: "Cestina la nota sul trasloco", calls: [{findNotes: {query: ["trasloco", any]}}]}
  - {kind: context, context: "main", say: "add sun hat to this", calls: [{appendToNote: {noteId: "n4", text: ["sun hat", any]}}]}
  - {kind: context, context: "main", say: "file the soup under recipes", calls: [{moveNote: {noteId: "n6", notebook: "recipes"}}]}
  - {kind: context, lang: "pt", context: "main", say: "Partilha esta com ines@example.com", calls: [{shareNote: {noteId: "n4", email: "ines@example.com"}}]}
  - {kind: several, say: "pin n1 and trash n2", calls: [{setPinned: {noteId: "n1", pinned: true}}, {trashNote: {noteId: "n2"}}]}
  - {kind: correction, say: "trash n13 no sorry n30", calls: [{trashNote: {noteId: "n30"}}]}
  - {kind: follow_up, say: "n18 too", calls: [{setPinned: {noteId: "n18", pinned: true}}], before: [["pin n17", {setPinned: {noteId: "n17", pinned: true}}]]}
  - {kind: reply, say: "lee@example.com", calls: [{shareNote: {noteId: "n9", email: "lee@example.com"}}], before: [["share n9", "With whom?"]]}
  - {kind: reason, say: "move n14 to personal, my boss shouldn't see it", calls: [{moveNote: {noteId: "n14", notebook: "personal"}}]}
  - {kind: report, say: "I shared n3 with ravi@example.com last week"}
  - {kind: report, lang: "it", say: "La n7 la cestino io più tardi"}
  - {kind: prohibition, lang: "de", say: "Die n8 bitte nicht löschen"}
  - {kind: opposite, say: "stop sharing n3 with ravi@example.com"}
  - {kind: opposite, lang: "es", say: "Saca la n7 de la papelera"}
  - {kind: other_object, say: "pin this tab in my browser"}
  - {kind: later, say: "trash n5 in a month, not before"}
  - {kind: retracted, lang: "fr", say: "Épingle n2, ah non, laisse tomber"}
  - {kind: missing, context: "main", say: "share this note", reply: "Which email address should it go to?"}
  - {kind: wrong_id, say: "trash the Lisbon museums note", looked_up: [{findNotes: {query: "Lisbon"}}, [{id: "n21", title: "Lisbon itinerary draft", pinned: false}, {id: "n22", title: "Lisbon hotels", pinned: true}, {id: "n25", title: "Lisbon budget draft", pinned: false}]], reply: "I found no Lisbon note about museums."}
  - {kind: question, context: "main", say: "which notebook is this in", reply: "It is in your personal notebook."}
  - {kind: done, lang: "pt", say: "Apaga a nota sobre impostos", looked_up: [{findNotes: {query: "impostos"}}, []], reply: "Não encontrei notas sobre impostos."}
  - {kind: done, say: "pin the Lisbon hotels note", looked_up: [{findNotes: {query: "Lisbon"}}, [{id: "n21", title: "Lisbon itinerary draft", pinned: false}, {id: "n22", title: "Lisbon hotels", pinned: true}, {id: "n25", title: "Lisbon budget draft", pinned: false}]], reply: "That note is already pinned."}
