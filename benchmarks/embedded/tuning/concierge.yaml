instructions: "A city concierge. Pass on every detail as the guest said it."
tools:
  findTable: ["Search restaurants with free tables.", {"restaurant?": "str: Its name", "cuisine?": "str", "dish?": "str", "city?": "str", "neighborhood?": "str", "party?": "str: Number of people as said", "day?": "str: As said", "time?": "str: As said", "seating?": "str", "diet?": "str", "price?": "str: As said"}]
  getWeather: ["Weather forecast.", {"city?": "str", "region?": "str", "country?": "str", "day?": "str: As said", "partOfDay?": "str", "condition?": "str: What is asked about"}]
  searchReviews: ["Read reviews of a place.", {"place?": "str: Its name", "city?": "str", "aspect?": "str", "source?": "str: Review site", "travellerType?": "str", "period?": "str: As said"}]
  findHotel: ["Search hotels.", {"city?": "str", "near?": "str: Landmark", "arrival?": "str: As said", "duration?": "str: As said", "roomType?": "str", "amenity?": "str", "budget?": "str: As said", "chain?": "str"}]
  findActivity: ["Search things to do.", {"activity?": "str", "city?": "str", "near?": "str: Landmark", "day?": "str: As said", "audience?": "str", "language?": "str", "budget?": "str: As said"}]
cases:
  - {kind: lookup, say: "table for four at Luigi's tomorrow at 7pm", calls: [{"findTable": {"restaurant": "Luigi's", "party": "four", "day": "tomorrow", "time": "7pm"}}]}
  - {kind: everyday, say: "I could murder some ramen, anywhere in the Soho area?", calls: [{"findTable": {"dish": "ramen", "neighborhood": "Soho"}}]}
  - {kind: lookup, say: "cheap vegan Thai in Berlin", calls: [{"findTable": {"cuisine": "Thai", "city": "Berlin", "diet": "vegan", "price": "cheap"}}]}
  - {kind: lookup, say: "We are 6 and would love Lebanese on Friday, on a terrace if possible", calls: [{"findTable": {"cuisine": "Lebanese", "party": "6", "day": "Friday", "seating": ["terrace", "on a terrace"]}}]}
  - {kind: correction, say: "table at Nopa for two, sorry three, on Sunday", calls: [{"findTable": {"restaurant": "Nopa", "party": "three", "day": "Sunday"}}]}
  - {kind: lookup, say: "gluten-free pizza in Naples at noon", calls: [{"findTable": {"dish": "pizza", "city": "Naples", "time": "noon", "diet": "gluten-free"}}]}
  - {kind: lookup, say: "will there be rain in Porto tomorrow morning", calls: [{"getWeather": {"city": "Porto", "day": "tomorrow", "partOfDay": "morning", "condition": "rain"}}]}
  - {kind: lookup, say: "weather Tuscany Saturday", calls: [{"getWeather": {"region": "Tuscany", "day": "Saturday"}}]}
  - {kind: reason, say: "packing now, any snow expected in Norway on Monday?", calls: [{"getWeather": {"country": "Norway", "day": "Monday", "condition": "snow"}}]}
  - {kind: lookup, say: "how's the wind in Perth, Australia today", calls: [{"getWeather": {"city": "Perth", "country": "Australia", "day": "today", "condition": "wind"}}]}
  - {kind: lookup, say: "what does Yelp say about the service at Casa Mono", calls: [{"searchReviews": {"place": "Casa Mono", "aspect": ["service", "the service"], "source": "Yelp"}}]}
  - {kind: everyday, say: "is Hotel Astra in Prague any good according to families", calls: [{"searchReviews": {"place": "Hotel Astra", "city": "Prague", "travellerType": "families"}}]}
  - {kind: lookup, say: "reviews from last month about noise at Pension Lotte", calls: [{"searchReviews": {"place": "Pension Lotte", "aspect": "noise", "period": "last month"}}]}
  - {kind: lookup, say: "double room in Ghent for three nights from May 2", calls: [{"findHotel": {"city": "Ghent", "arrival": "May 2", "duration": "three nights", "roomType": ["double room", "double"]}}]}
  - {kind: everyday, say: "need somewhere to crash near Union Station under 120 dollars", calls: [{"findHotel": {"near": "Union Station", "budget": "under 120 dollars"}}]}
  - {kind: lookup, say: "is there a Hilton with a pool in Lyon", calls: [{"findHotel": {"city": "Lyon", "amenity": ["pool", "a pool"], "chain": "Hilton"}}]}
  - {kind: lookup, say: "kayaking for kids in Split on Thursday", calls: [{"findActivity": {"activity": "kayaking", "city": "Split", "day": "Thursday", "audience": "kids"}}]}
  - {kind: lookup, say: "walking tour in Spanish near the Louvre", calls: [{"findActivity": {"activity": "walking tour", "near": ["Louvre", "the Louvre"], "language": "Spanish"}}]}
  - {kind: everyday, say: "the teenagers are bored, what's there to do in Cork for under 20 euros", calls: [{"findActivity": {"city": "Cork", "audience": "teenagers", "budget": "under 20 euros"}}]}
  - {kind: several, say: "weather in Nice on Sunday, and find a wine tasting there that day", calls: [{"getWeather": {"city": "Nice", "day": "Sunday"}}, {"findActivity": {"activity": "wine tasting", "city": "Nice", "day": "Sunday"}}]}
  - {kind: follow_up, before: [["forecast for Oslo tomorrow", {"getWeather": {"city": "Oslo", "day": "tomorrow"}}]], say: "what about Bergen", calls: [{"getWeather": {"city": "Bergen", "day": "tomorrow"}}]}
  - {kind: change_of_mind, before: [["table for two at Kiln at 8pm", {"findTable": {"restaurant": "Kiln", "party": "two", "time": "8pm"}}]], say: "hang on, we'll be five", calls: [{"findTable": {"restaurant": "Kiln", "party": "five", "time": "8pm"}}]}
  - {kind: reply, before: [["I'll need a hotel", "In which city?"]], say: "Krakow, with parking", calls: [{"findHotel": {"city": "Krakow", "amenity": "parking"}}]}
  - {kind: lookup, say: "tripadvisor reviews Blue Lagoon", calls: [{"searchReviews": {"place": "Blue Lagoon", "source": "tripadvisor"}}]}
  - {kind: lookup, say: "a suite in Vienna for a week please", calls: [{"findHotel": {"city": "Vienna", "duration": "a week", "roomType": "suite"}}]}
  - {kind: lookup, lang: de, say: "Tisch für zwei im Goldenen Hirsch, morgen um 19 Uhr", calls: [{"findTable": {"restaurant": ["Goldenen Hirsch", "Goldener Hirsch"], "party": "zwei", "day": "morgen", "time": "19 Uhr"}}]}
  - {kind: lookup, lang: de, say: "Gibt es am Samstag Nebel in Hamburg?", calls: [{"getWeather": {"city": "Hamburg", "day": "Samstag", "condition": "Nebel"}}]}
  - {kind: lookup, lang: de, say: "Einzelzimmer mit Sauna in Graz für zwei Nächte", calls: [{"findHotel": {"city": "Graz", "duration": "zwei Nächte", "roomType": "Einzelzimmer", "amenity": "Sauna"}}]}
  - {kind: lookup, lang: fr, say: "Un resto japonais pas cher à Nantes pour samedi", calls: [{"findTable": {"cuisine": "japonais", "city": "Nantes", "day": "samedi", "price": "pas cher"}}]}
  - {kind: lookup, lang: fr, say: "Quel temps en Bretagne demain soir ?", calls: [{"getWeather": {"region": "Bretagne", "day": "demain", "partOfDay": "soir"}}]}
  - {kind: lookup, lang: fr, say: "Les avis sur la propreté de l'Hôtel Bellevue", calls: [{"searchReviews": {"place": "Hôtel Bellevue", "aspect": ["propreté", "la propreté"]}}]}
  - {kind: everyday, lang: es, say: "Me muero por una paella en Valencia, somos ocho", calls: [{"findTable": {"dish": "paella", "city": "Valencia", "party": "ocho"}}]}
  - {kind: lookup, lang: es, say: "Hotel cerca de la Alhambra por menos de 90 euros", calls: [{"findHotel": {"near": ["Alhambra", "la Alhambra"], "budget": "menos de 90 euros"}}]}
  - {kind: lookup, lang: es, say: "visita guiada en inglés en Toledo el domingo", calls: [{"findActivity": {"activity": "visita guiada", "city": "Toledo", "day": ["domingo", "el domingo"], "language": "inglés"}}]}
  - {kind: lookup, lang: it, say: "Un tavolo all'aperto a Trastevere per quattro alle 21", calls: [{"findTable": {"neighborhood": "Trastevere", "party": "quattro", "time": ["21", "alle 21"], "seating": "all'aperto"}}]}
  - {kind: lookup, lang: it, say: "Cosa dicono su Google della colazione di Villa Rosa?", calls: [{"searchReviews": {"place": "Villa Rosa", "aspect": "colazione", "source": "Google"}}]}
  - {kind: lookup, lang: pt, say: "Vai ter chuva em Curitiba amanhã à tarde?", calls: [{"getWeather": {"city": "Curitiba", "day": "amanhã", "partOfDay": ["tarde", "à tarde"], "condition": "chuva"}}]}
  - {kind: lookup, lang: pt, say: "Aula de surf para crianças em Peniche", calls: [{"findActivity": {"activity": "Aula de surf", "city": "Peniche", "audience": "crianças"}}]}
  - {kind: reason, say: "my wife hates flying so we're driving, find an Ibis in Dijon from Tuesday", calls: [{"findHotel": {"city": "Dijon", "arrival": "Tuesday", "chain": "Ibis"}}]}
  - {kind: lookup, say: "halal burgers in Leicester with booth seating", calls: [{"findTable": {"dish": "burgers", "city": "Leicester", "seating": ["booth", "booth seating"], "diet": "halal"}}]}
  - {kind: report, say: "my assistant already found us a table at Kiln"}
  - {kind: prohibition, say: "don't look for hotels, we're staying with friends"}
  - {kind: other_object, say: "find me a flight to Lisbon"}
  - {kind: retracted, say: "check the weather in Rome, oh forget it I've got it here"}
  - {kind: unknown, say: "what's the wifi password"}
  - {kind: done, looked_up: [{"getWeather": {"city": "Bern", "day": "today"}}, {"sky": "sunny", "celsius": 12}], say: "weather in Bern today", reply: "It's sunny in Bern today, 12 degrees."}
  - {kind: later, say: "send me the Paris forecast every morning"}
  - {kind: chat, lang: it, say: "Grazie mille, gentilissimo", reply: "Prego, è un piacere!"}
  - {kind: opposite, lang: es, say: "Cancela mi mesa en Casa Lucio"}
  - {kind: report, lang: pt, say: "Ontem jantamos muito bem em Alfama"}
