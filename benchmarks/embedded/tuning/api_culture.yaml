tools:
  locate_painting: ["Returns the museum that currently holds a painting.", {"title": "str: The title of the painting.", "artist?": "str: The painter's name, to tell works apart. Default is any artist."}]
cases:
  - {kind: command, say: "Which museum holds The Milkmaid by Vermeer?", calls: [{locate_painting: {title: "The Milkmaid", artist: "Vermeer"}}]}
  - {kind: command, say: "Where can I see the painting Nighthawks?", calls: [{locate_painting: {title: "Nighthawks"}}]}
  - {kind: command, say: "Please find the present location of Turner's The Fighting Temeraire.", calls: [{locate_painting: {title: "The Fighting Temeraire", artist: "Turner"}}]}
  - {kind: command, say: "In which collection does Las Meninas hang?", calls: [{locate_painting: {title: "Las Meninas"}}]}
  - {kind: other_object, say: "Which pigments did Vermeer use in The Milkmaid?"}
  - {kind: other_object, say: "What are the dimensions of Nighthawks?"}
  - {kind: unrelated, say: "What distinguishes fresco from tempera?"}
---
tools:
  music.transposeChords: ["Transposes a chord progression.", {"chords": "str[]: The chord symbols in order.", "semitones": "int: Size of the shift; negative values go down."}]
  music.scaleNotes: ["Lists the notes of a scale.", {"tonic": "str: The root note, such as C or F#.", "mode?": "major|minor|dorian|lydian: The type of scale. Default is major."}]
cases:
  - {kind: command, say: "Transpose the chords Am, F, C and G up three semitones.", calls: [{music.transposeChords: {chords: [["Am", "F", "C", "G"]], semitones: 3}}]}
  - {kind: command, say: "Please lower the progression E, B, A by two semitones.", calls: [{music.transposeChords: {chords: [["E", "B", "A"]], semitones: -2}}]}
  - {kind: command, say: "Which notes make up the D dorian scale?", calls: [{music.scaleNotes: {tonic: "D", mode: "dorian"}}]}
  - {kind: command, say: "List the notes of the minor scale that begins on G#.", calls: [{music.scaleNotes: {tonic: "G#", mode: "minor"}}]}
  - {kind: other_object, say: "Which famous songs use the chords Am, F, C and G?"}
  - {kind: other_object, say: "How many symphonies have been written in D minor?"}
  - {kind: unrelated, say: "Who built the first piano?"}
---
tools:
  books.search_by_author: ["Lists the books written by an author.", {"author": "str: The author's full name.", "published_after?": "int: Only books after this year. Default is no limit.", "max_results?": "int: Number of books returned. Default is 10."}]
cases:
  - {kind: command, say: "Which books has Kazuo Ishiguro published after 2000?", calls: [{books.search_by_author: {author: "Kazuo Ishiguro", published_after: 2000}}]}
  - {kind: command, say: "Please list three books by Octavia Butler.", calls: [{books.search_by_author: {author: "Octavia Butler", max_results: 3}}]}
  - {kind: command, say: "I would like to see the bibliography of Italo Calvino.", calls: [{books.search_by_author: {author: "Italo Calvino"}}]}
  - {kind: command, say: "Show at most 6 titles that Ali Smith published after 2011.", calls: [{books.search_by_author: {author: "Ali Smith", published_after: 2011, max_results: 6}}]}
  - {kind: other_object, say: "Where did Kazuo Ishiguro go to university?"}
  - {kind: other_object, say: "Which prizes did Octavia Butler win after 1990?"}
  - {kind: unrelated, say: "How many lines does a villanelle have?"}
---
tools:
  getFilmCast: ["Lists the actors in a film.", {"title": "str: The title of the film.", "year?": "int: Release year. Defaults to the most recent film of that title."}]
  getShowtimes: ["Finds cinema screenings of a film.", {"title": "str: The title of the film.", "location": "str: The place in the format \"City, State\", e.g. \"Reno, NV\".", "date?": "str: The day as MM/DD/YYYY. Default is today."}]
  getBoxOffice: ["Returns the gross revenue of a film.", {"title": "str: The title of the film.", "market?": "domestic|worldwide: The market counted. Default is worldwide."}]
cases:
  - {kind: command, say: "Who acted in the 1972 version of Solaris?", calls: [{getFilmCast: {title: "Solaris", year: 1972}}]}
  - {kind: command, say: "When is Paper Lanterns showing in Madison, WI on April 2, 2027?", calls: [{getShowtimes: {title: "Paper Lanterns", location: "Madison, WI", date: "04/02/2027"}}]}
  - {kind: command, say: "What was the domestic gross of Arrival?", calls: [{getBoxOffice: {title: "Arrival", market: "domestic"}}]}
  - {kind: command, say: "How much revenue did Ratatouille earn in cinemas?", calls: [{getBoxOffice: {title: "Ratatouille"}}]}
  - {kind: other_object, say: "Where was the 1972 version of Solaris filmed?"}
  - {kind: other_object, say: "Who composed the score of Arrival?"}
  - {kind: unrelated, say: "What does a gaffer do on a film set?"}
---
tools:
  history.ruler_in_year: ["Returns who ruled a state in a given year.", {"state": "str: The name of the country or empire.", "year": "int: The year; negative for years BC."}]
cases:
  - {kind: command, say: "Who ruled Sweden in 1640?", calls: [{history.ruler_in_year: {state: "Sweden", year: 1640}}]}
  - {kind: command, say: "Please name the ruler of Macedon in 350 BC.", calls: [{history.ruler_in_year: {state: "Macedon", year: -350}}]}
  - {kind: command, say: "In the year 1525, who sat on the throne of Portugal?", calls: [{history.ruler_in_year: {state: "Portugal", year: 1525}}]}
  - {kind: command, say: "Which monarch governed Prussia in 1801?", calls: [{history.ruler_in_year: {state: "Prussia", year: 1801}}]}
  - {kind: other_object, say: "What was the population of Sweden in 1640?"}
  - {kind: other_object, say: "Which goods did Portugal export in 1525?"}
  - {kind: unrelated, say: "How was the Rosetta Stone deciphered?"}
---
tools:
  word_etymology: ["Returns the historical origin of a word.", {"word": "str: The word to trace.", "language?": "str: The language of the word. Default is English."}]
  find_rhymes: ["Lists English words that rhyme with a word.", {"word": "str: The word to rhyme with.", "syllables?": "int: Required syllable count. Default is any."}]
cases:
  - {kind: command, say: "Where does the word 'quarantine' come from?", calls: [{word_etymology: {word: "quarantine"}}]}
  - {kind: command, say: "Trace the origin of the French word 'fromage'.", calls: [{word_etymology: {word: "fromage", language: "French"}}]}
  - {kind: command, say: "Which two-syllable words rhyme with 'lantern'?", calls: [{find_rhymes: {word: "lantern", syllables: 2}}]}
  - {kind: command, say: "Please suggest some rhymes for 'meadow'.", calls: [{find_rhymes: {word: "meadow"}}]}
  - {kind: other_object, say: "What is the opposite of the word 'generous'?"}
  - {kind: other_object, say: "How do you say 'meadow' in French?"}
  - {kind: unrelated, say: "How many people speak Basque?"}
---
tools:
  reserveMuseumTickets: ["Reserves admission tickets for a museum.", {"museum": "str: The name of the museum.", "date": "str: Day of the visit as MM/DD/YYYY.", "adults": "int: Number of adult tickets.", "children?": "int: Number of child tickets. Default is 0.", "audio_guide?": "bool: Whether to add audio guides. Default is false."}]
cases:
  - {kind: command, say: "Reserve two adult tickets for the Prado on May 14, 2027.", calls: [{reserveMuseumTickets: {museum: ["Prado", "the Prado"], date: "05/14/2027", adults: 2}}]}
  - {kind: command, say: "Please book the Rijksmuseum for 3 adults and 2 children on July 1, 2027.", calls: [{reserveMuseumTickets: {museum: ["Rijksmuseum", "the Rijksmuseum"], date: "07/01/2027", adults: 3, children: 2}}]}
  - {kind: command, say: "I need an adult ticket with an audio guide for Tate Modern on 9 October 2027.", calls: [{reserveMuseumTickets: {museum: "Tate Modern", date: "10/09/2027", adults: 1, audio_guide: true}}]}
  - {kind: command, say: "Could you secure admission to MoMA for five adults on 06/18/2027?", calls: [{reserveMuseumTickets: {museum: "MoMA", date: "06/18/2027", adults: 5}}]}
  - {kind: other_object, say: "How many adults visited the Prado on May 14, 2025?"}
  - {kind: other_object, say: "Which exhibitions will Tate Modern show on 9 October 2027?"}
  - {kind: unrelated, say: "Who designed the glass pyramid of the Louvre?"}
---
tools:
  award_winner: ["Returns the winner of a cultural prize in a year.", {"prize": "str: The name of the prize.", "year": "int: The year it was awarded."}]
  opera_synopsis: ["Returns the plot of an opera.", {"opera": "str: The title of the opera.", "act?": "int: A single act to summarize. Default is all acts."}]
  album_tracklist: ["Lists the tracks of an album.", {"album": "str: The album title.", "artist": "str: The performer's name."}]
  heritage_sites: ["Lists the World Heritage sites of a country.", {"country": "str: The name of the country.", "type?": "cultural|natural|mixed: Category of site. Default is all."}]
cases:
  - {kind: command, say: "Who won the Turner Prize in 2003?", calls: [{award_winner: {prize: ["Turner Prize", "the Turner Prize"], year: 2003}}]}
  - {kind: command, say: "What happens in the second act of Tosca?", calls: [{opera_synopsis: {opera: "Tosca", act: 2}}]}
  - {kind: command, say: "Which songs are on Joni Mitchell's album Hejira?", calls: [{album_tracklist: {album: "Hejira", artist: "Joni Mitchell"}}]}
  - {kind: command, say: "List the cultural World Heritage sites of Ethiopia.", calls: [{heritage_sites: {country: "Ethiopia", type: "cultural"}}]}
  - {kind: other_object, say: "Who conducted the premiere of Tosca?"}
  - {kind: other_object, say: "How many copies of Joni Mitchell's Hejira were sold?"}
  - {kind: other_object, say: "How much money came with the Turner Prize in 2003?"}
---
tools:
  chess.opening_name: ["Identifies the name of a chess opening from its moves.", {"moves": "str[]: The moves in algebraic notation, in order.", "include_code?": "bool: Whether to add the ECO code. Default is false."}]
cases:
  - {kind: command, say: "Which opening begins with e4, c6, d4, d5?", calls: [{chess.opening_name: {moves: [["e4", "c6", "d4", "d5"]]}}]}
  - {kind: command, say: "Name the opening d4, f5 and include its ECO code.", calls: [{chess.opening_name: {moves: [["d4", "f5"]], include_code: true}}]}
  - {kind: command, say: "My game started with c4, e5 and Nc3. What is that opening called?", calls: [{chess.opening_name: {moves: [["c4", "e5", "Nc3"]]}}]}
  - {kind: command, say: "Please identify the opening Nf3, d5, g3 together with the ECO code.", calls: [{chess.opening_name: {moves: [["Nf3", "d5", "g3"]], include_code: true}}]}
  - {kind: other_object, say: "What percentage of games does White win after e4, c6, d4, d5?"}
  - {kind: other_object, say: "Which grandmaster has played d4, f5 most often?"}
  - {kind: unrelated, say: "In which country did chess originate?"}
---
tools:
  festival.dates: ["Returns the dates of a cultural or religious festival.", {"name": "str: The name of the festival.", "year?": "int: The calendar year. Defaults to the next occurrence."}]
  cuisine.findDishes: ["Lists traditional dishes of a country.", {"country": "str: The name of the country.", "ingredients?": "str[]: Ingredients the dishes must contain. Default is none.", "vegetarian?": "bool: Only meatless dishes. Default is false."}]
cases:
  - {kind: command, say: "On which day does Nowruz fall in 2029?", calls: [{festival.dates: {name: "Nowruz", year: 2029}}]}
  - {kind: command, say: "When is Diwali celebrated next?", calls: [{festival.dates: {name: "Diwali"}}]}
  - {kind: command, say: "Which traditional dishes of Hungary contain cabbage and paprika?", calls: [{cuisine.findDishes: {country: "Hungary", ingredients: [["cabbage", "paprika"]]}}]}
  - {kind: command, say: "Please list vegetarian dishes that are traditional in Lebanon.", calls: [{cuisine.findDishes: {country: "Lebanon", vegetarian: true}}]}
  - {kind: other_object, say: "Why are lamps lit during Diwali?"}
  - {kind: other_object, say: "How much paprika did Hungary export in 2022?"}
  - {kind: unrelated, say: "What is the meaning of the Japanese term wabi-sabi?"}
