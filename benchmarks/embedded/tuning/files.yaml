tools:
  drive_search: ["Find files by name or content. Returns ids.", {query: str}]
  drive_move: ["Move a file to a folder.", {fileId: str, folder: "str: Folder name"}]
  drive_rename: ["Rename a file.", {fileId: str, newName: str}]
  drive_trash: ["Move a file to the trash.", {fileId: str}]
  drive_share: ["Give someone access to a file.", {fileId: str, email: str, "role?": "viewer|commenter|editor", "expires?": date}]
  drive_mkdir: ["Create a folder.", {name: str}]
  drive_star: ["Star or unstar a file.", {fileId: str, starred: bool}]
  drive_zip: ["Pack files into a zip archive.", {fileIds: "str[]"}]
  drive_set_cache: ["Limit the offline cache.", {megabytes: "int: 1 GB = 1000 MB"}]
contexts:
  home: {selected: f21, files: [{id: f21, name: Budget 2027.xlsx, size: 2 MB}, {id: f22, name: Lease.pdf, size: 5 MB, starred: true}, {id: f23, name: Beach.jpg, size: 9 MB}, {id: f24, name: Pitch.pptx, size: 31 MB}], folders: [Archive, Photos, Work]}
cases:
  - {kind: command, say: "new folder, call it Receipts", calls: [{drive_mkdir: {name: Receipts}}]}
  - {kind: command, lang: it, say: "Rinomina f88 in Preventivo.pdf", calls: [{drive_rename: {fileId: f88, newName: Preventivo.pdf}}]}
  - {kind: everyday, context: home, say: "joel@example.com should be able to look at the pitch but not touch it", calls: [{drive_share: {fileId: f24, email: joel@example.com, role: viewer}}]}
  - {kind: everyday, context: home, say: "bundle the lease and the budget up into one compressed thing", calls: [{drive_zip: {fileIds: [[f22, f21], [f21, f22]]}}]}
  - {kind: everyday, lang: de, context: home, say: "Das Strandfoto kann weg", calls: [{drive_trash: {fileId: f23}}]}
  - {kind: lookup, say: "where on earth did I put my passport scan", calls: [{drive_search: {query: ["passport scan", any]}}]}
  - {kind: lookup, lang: fr, say: "Mets mon ancien CV à la corbeille", calls: [{drive_search: {query: ["CV", any]}}]}
  - {kind: several, context: home, say: "star the pitch and stick the beach pic in Photos", calls: [{drive_star: {fileId: f24, starred: true}}, {drive_move: {fileId: f23, folder: Photos}}]}
  - {kind: several, lang: pt, say: "Cria uma pasta Viagens e outra chamada Impostos", calls: [{drive_mkdir: {name: Viagens}}, {drive_mkdir: {name: Impostos}}]}
  - {kind: correction, context: home, say: "move the lease to work no hang on to archive", calls: [{drive_move: {fileId: f22, folder: Archive}}]}
  - {kind: correction, lang: es, say: "Borra el f31, perdón, el f13", calls: [{drive_trash: {fileId: f13}}]}
  - {kind: change_of_mind, before: [["Star f57", {drive_star: {fileId: f57, starred: true}}]], say: "nah, undo that", calls: [{drive_star: {fileId: f57, starred: false}}]}
  - {kind: follow_up, before: [["Let ana@example.com edit f40", {drive_share: {fileId: f40, email: ana@example.com, role: editor}}]], say: "same for ben@example.com", calls: [{drive_share: {fileId: f40, email: ben@example.com, role: editor}}]}
  - {kind: reply, lang: fr, before: [["Déplace f66", "Dans quel dossier ?"]], say: "dans Factures", calls: [{drive_move: {fileId: f66, folder: Factures}}]}
  - {kind: reply, before: [["I need a new folder", "What should it be called?"]], say: "let's go with Wedding", calls: [{drive_mkdir: {name: Wedding}}]}
  - {kind: context, context: home, say: "this should be called Forecast.xlsx", calls: [{drive_rename: {fileId: f21, newName: Forecast.xlsx}}]}
  - {kind: context, context: home, say: "bin the biggest one", calls: [{drive_trash: {fileId: f24}}]}
  - {kind: second_round, say: "get rid of my screenshots from 2025", looked_up: [{drive_search: {query: screenshot}}, [{id: f101, name: Screenshot 2025-04-02.png}, {id: f102, name: Screenshot 2027-01-19.png}, {id: f107, name: Screenshot 2025-11-30.png}]], calls: [{drive_trash: {fileId: f101}}, {drive_trash: {fileId: f107}}]}
  - {kind: second_round, lang: de, say: "Schieb den unterschriebenen Kaufvertrag in den Ordner Auto", looked_up: [{drive_search: {query: Kaufvertrag}}, [{id: f71, name: Kaufvertrag Entwurf.docx}, {id: f74, name: Kaufvertrag unterschrieben.pdf}]], calls: [{drive_move: {fileId: f74, folder: Auto}}]}
  - {kind: date, say: "share f19 with kim@example.com and have it expire a week from today", calls: [{drive_share: {fileId: f19, email: kim@example.com, expires: "2027-03-17"}}], written: 'drive_share(fileId="f19", email="kim@example.com", expires=date("in 1 week"))'}
  - {kind: unit, say: "cap the offline stuff at two and a half gigs", calls: [{drive_set_cache: {megabytes: 2500}}], written: 'drive_set_cache(megabytes=convert(2.5, "gigabyte", "megabyte"))'}
  - {kind: unit, lang: es, say: "Limita la caché a medio giga", calls: [{drive_set_cache: {megabytes: 500}}], written: 'drive_set_cache(megabytes=convert(0.5, "gigabyte", "megabyte"))'}
  - {kind: reason, context: home, say: "we don't live there anymore so the lease can lose its star", calls: [{drive_star: {fileId: f22, starred: false}}]}
  - {kind: reason, say: "Don't delete f45, I might need it, just tuck it into Archive", calls: [{drive_move: {fileId: f45, folder: Archive}}]}
  - {kind: report, context: home, say: "I shared the budget with lena@example.com on Monday"}
  - {kind: report, lang: pt, say: "A Sofia já criou a pasta Contratos"}
  - {kind: prohibition, context: home, say: "The pitch is never to be shared with press@example.com"}
  - {kind: opposite, say: "unzip f93 for me"}
  - {kind: opposite, lang: fr, say: "Retire à paul@example.com tout accès à f40"}
  - {kind: other_object, say: "rename my wifi network to Batcave"}
  - {kind: other_object, lang: it, say: "Condividi il mio schermo con luca@example.com"}
  - {kind: later, context: home, say: "trash the beach photo in thirty days, not before"}
  - {kind: later, lang: de, say: "Verschieb f52 erst nächsten Monat nach Archiv"}
  - {kind: missing, context: home, say: "give this a different name", reply: "What should the new name be?"}
  - {kind: retracted, lang: es, say: "Crea una carpeta Recetas... no, déjalo, ya tengo una"}
  - {kind: wrong_id, say: "delete the Lisbon itinerary", looked_up: [{drive_search: {query: itinerary}}, [{id: f61, name: Oslo itinerary.pdf}, {id: f62, name: Tokyo itinerary.pdf}]], reply: "I couldn't find a Lisbon itinerary, only Oslo and Tokyo."}
  - {kind: question, context: home, say: "how big is the lease file?", reply: "Lease.pdf is 5 MB."}
  - {kind: done, say: "put my thesis in the Uni folder", looked_up: [{drive_search: {query: thesis}}, [{id: f9, name: Thesis.pdf, folder: Uni}]], reply: "Thesis.pdf is already in the Uni folder."}
  - {kind: chat, say: "so much tidier now, cheers", reply: "You're welcome!"}
  - {kind: unrelated, lang: it, say: "Quanto deve cuocere un uovo sodo?"}
