instructions: "Find music, films and shows. Fill in all that the user says, in the user's words."
tools:
  play_music: ["Find and play music.", {"track?": "str", "artist?": "str", "album?": "str", "playlist?": "str", "genre?": "str", "mood?": "str", "period?": "str: Year or decade", "service?": "str: Streaming service", "device?": "str: Where to play"}]
  find_film: ["Search films and series.", {"title?": "str", "actor?": "str", "director?": "str", "genre?": "str", "period?": "str: Year or decade", "language?": "str", "topic?": "str", "service?": "str: Streaming service"}]
  find_showtimes: ["Cinema showtimes.", {"title?": "str", "cinema?": "str", "city?": "str", "day?": "str: As said", "time?": "str: As said", "format?": "str: Such as 3D"}]
  find_podcast: ["Search podcasts.", {"show?": "str", "host?": "str", "guest?": "str", "topic?": "str", "language?": "str", "length?": "str: As said"}]
  find_concerts: ["Search live concerts.", {"artist?": "str", "genre?": "str", "city?": "str", "venue?": "str", "when?": "str: As said", "budget?": "str: As said"}]
  get_reviews: ["Reviews of a record or film.", {"title?": "str", "creator?": "str: Artist or director", "publication?": "str", "critic?": "str", "aspect?": "str", "period?": "str: Year or decade"}]
cases:
  - {kind: command, say: "play Jolene by Dolly Parton", calls: [{"play_music": {"track": "Jolene", "artist": "Dolly Parton"}}]}
  - {kind: everyday, say: "some mellow jazz on the kitchen speaker would be lovely", calls: [{"play_music": {"genre": "jazz", "mood": "mellow", "device": ["kitchen speaker", "the kitchen speaker"]}}]}
  - {kind: command, say: "put on the album Blue Train from Tidal", calls: [{"play_music": {"album": "Blue Train", "service": "Tidal"}}]}
  - {kind: command, say: "90s hip hop", calls: [{"play_music": {"genre": "hip hop", "period": "90s"}}]}
  - {kind: everyday, say: "get my Sunday Chores playlist going on spotify", calls: [{"play_music": {"playlist": "Sunday Chores", "service": "spotify"}}]}
  - {kind: correction, say: "play Blur, no wait, Pulp", calls: [{"play_music": {"artist": "Pulp"}}]}
  - {kind: command, say: "I want Dreams off Rumours, Fleetwood Mac, on the soundbar", calls: [{"play_music": {"track": "Dreams", "artist": "Fleetwood Mac", "album": "Rumours", "device": ["soundbar", "the soundbar"]}}]}
  - {kind: reason, say: "long day, give me anything upbeat by Lizzo", calls: [{"play_music": {"artist": "Lizzo", "mood": "upbeat"}}]}
  - {kind: lookup, say: "any thriller with Denzel Washington on Netflix", calls: [{"find_film": {"actor": "Denzel Washington", "genre": "thriller", "service": "Netflix"}}]}
  - {kind: lookup, say: "what did Agnès Varda direct in the 60s", calls: [{"find_film": {"director": "Agnès Varda", "period": ["60s", "the 60s"]}}]}
  - {kind: lookup, say: "looking for a documentary about octopuses", calls: [{"find_film": {"genre": "documentary", "topic": "octopuses"}}]}
  - {kind: lookup, say: "horror in Korean from 2016", calls: [{"find_film": {"genre": "horror", "period": "2016", "language": "Korean"}}]}
  - {kind: lookup, say: "is the film Paper Moon on Mubi", calls: [{"find_film": {"title": "Paper Moon", "service": "Mubi"}}]}
  - {kind: lookup, say: "when's Dune showing in IMAX in Leeds tomorrow", calls: [{"find_showtimes": {"title": "Dune", "city": "Leeds", "day": "tomorrow", "format": "IMAX"}}]}
  - {kind: lookup, say: "what films are on at the Rialto Saturday around 8pm", calls: [{"find_showtimes": {"cinema": ["Rialto", "the Rialto"], "day": "Saturday", "time": ["around 8pm", "8pm"]}}]}
  - {kind: lookup, say: "podcast about beekeeping under 30 minutes", calls: [{"find_podcast": {"topic": "beekeeping", "length": "under 30 minutes"}}]}
  - {kind: lookup, say: "find the Fresh Air episode where Zadie Smith is the guest", calls: [{"find_podcast": {"show": "Fresh Air", "guest": "Zadie Smith"}}]}
  - {kind: lookup, say: "is Mitski playing Chicago in June", calls: [{"find_concerts": {"artist": "Mitski", "city": "Chicago", "when": ["June", "in June"]}}]}
  - {kind: lookup, say: "live blues this weekend in Austin under $40", calls: [{"find_concerts": {"genre": "blues", "city": "Austin", "when": "this weekend", "budget": "under $40"}}]}
  - {kind: lookup, say: "what did Pitchfork make of Kid A", calls: [{"get_reviews": {"title": "Kid A", "publication": "Pitchfork"}}]}
  - {kind: lookup, say: "what do critics say about the pacing of Tenet", calls: [{"get_reviews": {"title": "Tenet", "aspect": ["pacing", "the pacing"]}}]}
  - {kind: several, say: "play Nina Simone and look for soul gigs in Bristol", calls: [{"play_music": {"artist": "Nina Simone"}}, {"find_concerts": {"genre": "soul", "city": "Bristol"}}]}
  - {kind: follow_up, before: [["Wet Leg concerts in Dublin", {"find_concerts": {"artist": "Wet Leg", "city": "Dublin"}}]], say: "and in Glasgow?", calls: [{"find_concerts": {"artist": "Wet Leg", "city": "Glasgow"}}]}
  - {kind: follow_up, before: [["find a comedy from 1984", {"find_film": {"genre": "comedy", "period": "1984"}}]], say: "only the ones with Bill Murray", calls: [{"find_film": {"actor": "Bill Murray", "genre": "comedy", "period": "1984"}}]}
  - {kind: reply, before: [["play that band I like", "Which band?"]], say: "Massive Attack", calls: [{"play_music": {"artist": "Massive Attack"}}]}
  - {kind: lookup, say: "podcasts hosted by Lena Okafor on sleep", calls: [{"find_podcast": {"host": "Lena Okafor", "topic": "sleep"}}]}
  - {kind: command, lang: de, say: "Spiel Mensch von Herbert Grönemeyer auf Deezer", calls: [{"play_music": {"track": "Mensch", "artist": "Herbert Grönemeyer", "service": "Deezer"}}]}
  - {kind: lookup, lang: de, say: "Läuft Oppenheimer morgen in Kassel im Kino?", calls: [{"find_showtimes": {"title": "Oppenheimer", "city": "Kassel", "day": "morgen"}}]}
  - {kind: lookup, lang: de, say: "Gibt's einen Podcast über Vulkane auf Deutsch", calls: [{"find_podcast": {"topic": "Vulkane", "language": "Deutsch"}}]}
  - {kind: command, lang: fr, say: "Mets du reggae des années 70", calls: [{"play_music": {"genre": "reggae", "period": "années 70"}}]}
  - {kind: lookup, lang: fr, say: "Je cherche une comédie avec Omar Sy", calls: [{"find_film": {"actor": "Omar Sy", "genre": "comédie"}}]}
  - {kind: lookup, lang: fr, say: "Qu'a écrit Télérama sur Anatomie d'une chute ?", calls: [{"get_reviews": {"title": "Anatomie d'une chute", "publication": "Télérama"}}]}
  - {kind: command, lang: es, say: "Ponme el disco Motomami de Rosalía", calls: [{"play_music": {"artist": "Rosalía", "album": "Motomami"}}]}
  - {kind: lookup, lang: es, say: "conciertos de flamenco en Sevilla esta noche", calls: [{"find_concerts": {"genre": "flamenco", "city": "Sevilla", "when": "esta noche"}}]}
  - {kind: lookup, lang: es, say: "Películas dirigidas por Almodóvar en Filmin", calls: [{"find_film": {"director": "Almodóvar", "service": "Filmin"}}]}
  - {kind: command, lang: it, say: "Fammi sentire qualcosa di malinconico di Mina", calls: [{"play_music": {"artist": "Mina", "mood": "malinconico"}}]}
  - {kind: lookup, lang: it, say: "Che film danno domenica all'Anteo di Milano in 3D?", calls: [{"find_showtimes": {"cinema": "Anteo", "city": "Milano", "day": "domenica", "format": "3D"}}]}
  - {kind: command, lang: pt, say: "Toca a playlist Estrada no Spotify", calls: [{"play_music": {"playlist": "Estrada", "service": "Spotify"}}]}
  - {kind: lookup, lang: pt, say: "Tem show do Djavan em Recife em abril?", calls: [{"find_concerts": {"artist": "Djavan", "city": "Recife", "when": ["abril", "em abril"]}}]}
  - {kind: lookup, say: "who's playing live at Paradiso on Friday", calls: [{"find_concerts": {"venue": "Paradiso", "when": ["Friday", "on Friday"]}}]}
  - {kind: report, say: "we saw Dune at the Rialto last night"}
  - {kind: prohibition, say: "please don't play any Nickelback"}
  - {kind: retracted, say: "put on some Abba, actually never mind"}
  - {kind: other_object, say: "find me a plumber in Leeds"}
  - {kind: later, say: "play Vivaldi at six tomorrow morning"}
  - {kind: done, looked_up: [{"find_concerts": {"artist": "Björk", "city": "Oslo"}}, []], say: "any Björk concerts in Oslo", reply: "I found no Björk concerts in Oslo."}
  - {kind: unknown, say: "how much is a Tidal family plan"}
  - {kind: chat, lang: de, say: "Super Lied, danke!", reply: "Freut mich, dass es dir gefällt!"}
  - {kind: opposite, lang: fr, say: "Arrête la musique"}
  - {kind: report, lang: pt, say: "A minha irmã já procurou as sessões"}
