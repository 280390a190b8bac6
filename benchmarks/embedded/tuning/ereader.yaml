instructions: You control an e-reader.
tools:
  library_search: ["Find books in the user's library by title or author.", {query: str}]
  book_open: ["Open a book.", {book_id: str}]
  books_download: ["Download books to the device.", {book_ids: "str[]"}]
  goto_page: ["Go to a page of the open book.", {page: int}]
  set_theme: ["Set the page theme.", {theme: light|dark|sepia}]
  set_font: ["Set the text size.", {size_pt: int, "bold?": bool}]
  define_word: ["Look a word up in the dictionary.", {word: str}]
  read_aloud: ["Start reading aloud now.", {"minutes?": int}]
  set_store_region: ["Set the shop's region.", {country: "str: ISO 3166 alpha-2", "currency?": "str: ISO 4217"}]
  set_finish_goal: ["Set the day to finish the open book by.", {day: date}]
contexts:
  main: {open: B1, page: 88, bookmark_page: 142, shelf: [{id: B1, title: Salt Roads}, {id: B2, title: Persuasion}, {id: B3, title: Momo}]}
cases:
  - {kind: everyday, say: "white letters on black please, my wife's asleep", calls: [{"set_theme": {"theme": "dark"}}]}
  - {kind: everyday, say: "what on earth is a palimpsest", calls: [{"define_word": {"word": "palimpsest"}}]}
  - {kind: everyday, say: "my eyes are tired, you do the reading", calls: [{"read_aloud": {}}]}
  - {kind: everyday, say: "book club is on two hundred and twelve, take me there", calls: [{"goto_page": {"page": 212}}]}
  - {kind: everyday, say: "I live in Canada now so the shop should match", calls: [{"set_store_region": {"country": "CA"}}]}
  - {kind: everyday, say: "give me that old yellowed paper look", calls: [{"set_theme": {"theme": "sepia"}}]}
  - {kind: everyday, say: "letters at sixteen and nice and thick", calls: [{"set_font": {"size_pt": 16, "bold": true}}]}
  - {kind: everyday, context: main, say: "I'm in the mood for Persuasion", calls: [{"book_open": {"book_id": "B2"}}]}
  - {kind: everyday, lang: de, say: "Lies mir zwanzig Minuten was vor", calls: [{"read_aloud": {"minutes": 20}}]}
  - {kind: everyday, lang: fr, say: "ça veut dire quoi, obséquieux ?", calls: [{"define_word": {"word": "obséquieux"}}]}
  - {kind: everyday, lang: es, context: main, say: "quiero tener Momo sin conexión en el avión", calls: [{"books_download": {"book_ids": [["B3"]]}}]}
  - {kind: everyday, lang: it, say: "portami alla novantatré", calls: [{"goto_page": {"page": 93}}]}
  - {kind: command, lang: pt, say: "Muda a loja para o Brasil, com preços em reais", calls: [{"set_store_region": {"country": "BR", "currency": "BRL"}}]}
  - {kind: command, say: "Store region Switzerland, prices in euros", calls: [{"set_store_region": {"country": "CH", "currency": "EUR"}}]}
  - {kind: lookup, say: "open Middlemarch", calls: [{"library_search": {"query": "Middlemarch"}}]}
  - {kind: lookup, lang: de, say: "Hab ich was von Kafka?", calls: [{"library_search": {"query": "Kafka"}}]}
  - {kind: several, say: "light theme and 14 point", calls: [{"set_theme": {"theme": "light"}}, {"set_font": {"size_pt": 14}}]}
  - {kind: several, lang: fr, say: "va page 30 et lis à voix haute", calls: [{"goto_page": {"page": 30}}, {"read_aloud": {}}]}
  - {kind: correction, say: "page fifty, no, fifteen", calls: [{"goto_page": {"page": 15}}]}
  - {kind: change_of_mind, before: [["Font 28", {"set_font": {"size_pt": 28}}]], say: "too big, I meant 18", calls: [{"set_font": {"size_pt": 18}}]}
  - {kind: follow_up, before: [["Define dour", {"define_word": {"word": "dour"}}, "Stern, gloomy."]], say: "and lugubrious?", calls: [{"define_word": {"word": "lugubrious"}}]}
  - {kind: reply, lang: es, before: [["Salta a otra página", "¿A cuál?"]], say: "la ciento diez", calls: [{"goto_page": {"page": 110}}]}
  - {kind: context, context: main, say: "jump to my bookmark", calls: [{"goto_page": {"page": 142}}]}
  - {kind: second_round, looked_up: [{"library_search": {"query": "Tolstoy"}}, [{"id": "B7", "author": "Tolstoy"}, {"id": "B8", "author": "Wilson", "title": "Tolstoy: A Life"}, {"id": "B9", "author": "Tolstoy"}]], say: "Download my Tolstoy books", calls: [{"books_download": {"book_ids": [["B7", "B9"]]}}]}
  - {kind: second_round, lang: it, looked_up: [{"library_search": {"query": "Il barone rampante"}}, [{"id": "B21", "title": "Il barone rampante"}]], say: "Apri Il barone rampante", calls: [{"book_open": {"book_id": "B21"}}]}
  - {kind: date, say: "I want to be through this by Sunday", calls: [{"set_finish_goal": {"day": "2027-03-14"}}], written: "set_finish_goal(day=date(\"Sunday\"))"}
  - {kind: date, lang: pt, say: "minha meta é terminar daqui a duas semanas", calls: [{"set_finish_goal": {"day": "2027-03-24"}}], written: "set_finish_goal(day=date(\"in 2 weeks\"))"}
  - {kind: unit, say: "read to me for an hour and a half", calls: [{"read_aloud": {"minutes": 90}}], written: "read_aloud(minutes=convert(1.5, \"hour\", \"minute\"))"}
  - {kind: unit, say: "narrate for two hours", calls: [{"read_aloud": {"minutes": 120}}], written: "read_aloud(minutes=convert(2, \"hour\", \"minute\"))"}
  - {kind: reason, say: "leave the font alone, just go to page 7", calls: [{"goto_page": {"page": 7}}]}
  - {kind: reason, say: "download B4 and B5, there's no wifi at the cabin", calls: [{"books_download": {"book_ids": [["B4", "B5"]]}}]}
  - {kind: report, say: "I read aloud to the kids for 20 minutes yesterday"}
  - {kind: report, lang: fr, say: "J'ai déjà téléchargé B4 moi-même"}
  - {kind: prohibition, say: "don't switch to dark theme"}
  - {kind: prohibition, lang: it, say: "Non leggere ad alta voce"}
  - {kind: opposite, context: main, say: "Remove the Momo download from this device"}
  - {kind: other_object, say: "download the new firmware"}
  - {kind: other_object, lang: de, say: "Öffne das Garagentor"}
  - {kind: later, say: "start reading aloud at ten tonight"}
  - {kind: later, lang: es, say: "Pon el tema oscuro cuando anochezca"}
  - {kind: retracted, say: "go to page 300, oh wait no, spoilers, stay here"}
  - {kind: missing, say: "change the store country", reply: "Which country should the store use?"}
  - {kind: question, context: main, say: "what page am I on", reply: "You're on page 88."}
  - {kind: done, lang: pt, looked_up: [{"library_search": {"query": "Iracema"}}, []], say: "Abre Iracema", reply: "Não encontrei Iracema na sua biblioteca."}
  - {kind: unknown, say: "How much does a replacement screen cost?"}
