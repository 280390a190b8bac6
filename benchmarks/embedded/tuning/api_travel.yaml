tools:
  flights.search: ["Lists available flights between two airports.", {"origin": "str: IATA code of the departure airport.", "destination": "str: IATA code of the arrival airport.", "date": "str: Departure day as MM/DD/YYYY.", "nonstop?": "bool: Only direct flights. Default is false."}]
cases:
  - {kind: command, say: "Find flights from PDX to BOS on April 22, 2027.", calls: [{flights.search: {origin: "PDX", destination: "BOS", date: "04/22/2027"}}]}
  - {kind: command, say: "Are there nonstop flights to LIS from EWR on June 3, 2027?", calls: [{flights.search: {origin: "EWR", destination: "LIS", date: "06/03/2027", nonstop: true}}]}
  - {kind: command, say: "I must fly from OSL to VIE on 17 September 2027. What are my options?", calls: [{flights.search: {origin: "OSL", destination: "VIE", date: "09/17/2027"}}]}
  - {kind: command, say: "Please list only direct flights leaving DEN for ANC on 12/05/2027.", calls: [{flights.search: {origin: "DEN", destination: "ANC", date: "12/05/2027", nonstop: true}}]}
  - {kind: other_object, say: "How much does parking cost at PDX on April 22, 2027?"}
  - {kind: other_object, say: "How much carbon dioxide does a flight from EWR to LIS emit?"}
  - {kind: unrelated, say: "Why are airplane windows rounded?"}
---
tools:
  findHotels: ["Lists hotels in a city.", {"location": "str: The place in the format \"City, State\", e.g. \"Reno, NV\".", "max_price?": "float: Highest nightly rate in dollars. Default is no limit.", "amenities?": "str[]: Required facilities. Default is none."}]
  cancelReservation: ["Cancels a hotel reservation.", {"code": "str: The confirmation code."}]
cases:
  - {kind: command, say: "Find hotels in Savannah, Georgia for at most $190 a night.", calls: [{findHotels: {location: ["Savannah, GA", "Savannah, Georgia"], max_price: 190}}]}
  - {kind: command, say: "Which hotels in Duluth, MN have a sauna and a pool?", calls: [{findHotels: {location: "Duluth, MN", amenities: [["sauna", "pool"]]}}]}
  - {kind: command, say: "Please cancel my reservation HX4471.", calls: [{cancelReservation: {code: "HX4471"}}]}
  - {kind: command, say: "I no longer need the room booked under QP-208 and wish to withdraw the booking.", calls: [{cancelReservation: {code: "QP-208"}}]}
  - {kind: other_object, say: "Which restaurants in Savannah, Georgia serve dinner for under $40?"}
  - {kind: other_object, say: "How many loyalty points did reservation HX4471 earn?"}
  - {kind: unrelated, say: "What is the oldest hotel in the world?"}
---
tools:
  visa_requirement: ["Tells whether a traveler needs a visa.", {"passport_country": "str: The country that issued the passport.", "destination": "str: The country to be visited.", "stay_days?": "int: Length of the stay in days. Default is 30."}]
cases:
  - {kind: command, say: "Does a citizen of Chile need a visa for Vietnam?", calls: [{visa_requirement: {passport_country: "Chile", destination: "Vietnam"}}]}
  - {kind: command, say: "I hold a passport from Kenya and will spend 12 days in Turkey. Is a visa required?", calls: [{visa_requirement: {passport_country: "Kenya", destination: "Turkey", stay_days: 12}}]}
  - {kind: command, say: "To visit Mongolia for 45 days, must a national of Ireland obtain a visa?", calls: [{visa_requirement: {passport_country: "Ireland", destination: "Mongolia", stay_days: 45}}]}
  - {kind: command, say: "Please check the visa requirement for entering Brazil with a passport issued by India.", calls: [{visa_requirement: {passport_country: "India", destination: "Brazil"}}]}
  - {kind: other_object, say: "Which vaccinations does a traveler from Chile need for Vietnam?"}
  - {kind: other_object, say: "What daily budget should I plan for 45 days in Mongolia?"}
  - {kind: unrelated, say: "When were passports first standardized?"}
---
tools:
  route.drivingTime: ["Estimates the driving time between two cities.", {"origin": "str: Start, in the format \"City, State\".", "destination": "str: End, in the format \"City, State\".", "avoid_tolls?": "bool: Whether to avoid toll roads. Default is false."}]
  route.fuelCost: ["Estimates the fuel cost of a trip.", {"miles": "float: Length of the trip in miles.", "mpg": "float: Fuel economy in miles per gallon.", "price": "float: Dollars per gallon."}]
  route.findChargers: ["Lists electric vehicle chargers in a city.", {"location": "str: The place, in the format \"City, State\".", "min_kw?": "int: Lowest charging power in kilowatts. Default is 7."}]
cases:
  - {kind: command, say: "How long is the drive from Tampa, FL to Macon, GA without toll roads?", calls: [{route.drivingTime: {origin: "Tampa, FL", destination: "Macon, GA", avoid_tolls: true}}]}
  - {kind: command, say: "What will fuel cost for 620 miles at 31 mpg and $3.45 a gallon?", calls: [{route.fuelCost: {miles: 620, mpg: 31, price: 3.45}}]}
  - {kind: command, say: "Where can I charge at 150 kW or more in Provo, UT?", calls: [{route.findChargers: {location: "Provo, UT", min_kw: 150}}]}
  - {kind: command, say: "Estimate the time needed to reach Fargo, ND by car from Billings, MT.", calls: [{route.drivingTime: {origin: "Billings, MT", destination: "Fargo, ND"}}]}
  - {kind: other_object, say: "How much is a bus ticket from Tampa, FL to Macon, GA?"}
  - {kind: other_object, say: "What is the resale value of a car with 62,000 miles that gets 31 mpg?"}
  - {kind: unrelated, say: "Why do some countries drive on the left?"}
---
tools:
  get_monthly_rainfall: ["Returns the average rainfall of a city in one month.", {"city": "str: The name of the city.", "month": "int: The month, from 1 to 12.", "unit?": "millimeters|inches: Unit of the result. Default is millimeters."}]
cases:
  - {kind: command, say: "How much rain does Hanoi usually get in August?", calls: [{get_monthly_rainfall: {city: "Hanoi", month: 8}}]}
  - {kind: command, say: "Give me the average November rainfall of Bergen in inches.", calls: [{get_monthly_rainfall: {city: "Bergen", month: 11, unit: "inches"}}]}
  - {kind: command, say: "I will visit Cusco in February. What rainfall is typical then?", calls: [{get_monthly_rainfall: {city: "Cusco", month: 2}}]}
  - {kind: command, say: "In inches, what is the normal rainfall in Nairobi during the last month of the year?", calls: [{get_monthly_rainfall: {city: "Nairobi", month: 12, unit: "inches"}}]}
  - {kind: other_object, say: "How many tourists visit Hanoi in August?"}
  - {kind: other_object, say: "What is the average wind speed in Bergen in November?"}
  - {kind: unrelated, say: "What causes the monsoon?"}
---
tools:
  rail_departures: ["Lists the next trains leaving a station.", {"station": "str: The name of the station.", "count?": "int: Number of departures. Default is 5."}]
  rail_fare: ["Returns the price of a train ticket.", {"origin": "str: The departure city.", "destination": "str: The arrival city.", "travel_class?": "first|second: The class of travel. Default is second."}]
cases:
  - {kind: command, say: "Show the next eight trains leaving Utrecht Centraal.", calls: [{rail_departures: {station: "Utrecht Centraal", count: 8}}]}
  - {kind: command, say: "Which trains are about to depart from Bologna Centrale?", calls: [{rail_departures: {station: "Bologna Centrale"}}]}
  - {kind: command, say: "What does a first-class train ticket from Lyon to Geneva cost?", calls: [{rail_fare: {origin: "Lyon", destination: "Geneva", travel_class: "first"}}]}
  - {kind: command, say: "How much is the rail fare to Brno from Prague?", calls: [{rail_fare: {origin: "Prague", destination: "Brno"}}]}
  - {kind: other_object, say: "In which year was Utrecht Centraal built?"}
  - {kind: other_object, say: "How much is a taxi from Lyon to Geneva?"}
  - {kind: unrelated, say: "How does a maglev train levitate?"}
---
tools:
  rentalCarQuote: ["Returns the price of renting a car.", {"city": "str: The pickup city.", "days": "int: Length of the rental in days.", "size?": "compact|suv|van: The vehicle class. Default is compact.", "driver_age?": "int: Age of the driver. Default is 30."}]
cases:
  - {kind: command, say: "What would it cost to rent an SUV in Calgary for 6 days?", calls: [{rentalCarQuote: {city: "Calgary", days: 6, size: "suv"}}]}
  - {kind: command, say: "I am 22 years old and need a rental car in Porto for three days. Please give me a quote.", calls: [{rentalCarQuote: {city: "Porto", days: 3, driver_age: 22}}]}
  - {kind: command, say: "Quote a ten-day van rental in Perth for a driver aged 47.", calls: [{rentalCarQuote: {city: "Perth", days: 10, size: "van", driver_age: 47}}]}
  - {kind: command, say: "How much is a hire car in Malaga for a single day?", calls: [{rentalCarQuote: {city: "Malaga", days: 1}}]}
  - {kind: other_object, say: "What would it cost to rent an apartment in Calgary for 6 days?"}
  - {kind: other_object, say: "What is the speed limit for a van in Perth?"}
  - {kind: unrelated, say: "Who founded the first car rental company?"}
---
tools:
  trails.search: ["Lists hiking trails in a park.", {"park": "str: The name of the park.", "difficulty?": "easy|moderate|hard: The grade of the trail. Default is all.", "max_km?": "float: Greatest length in kilometers. Default is 20."}]
  peaks.elevation: ["Returns the height of a mountain.", {"mountain": "str: The name of the mountain."}]
  tides.table: ["Returns the times of high and low tide.", {"harbor": "str: The name of the harbor.", "date": "str: The day as YYYY-MM-DD."}]
  airports.nearest: ["Finds the airport closest to a point.", {"latitude": "float: Decimal degrees; negative for south.", "longitude": "float: Decimal degrees; negative for west."}]
cases:
  - {kind: command, say: "List easy trails of at most 8 km in Acadia.", calls: [{trails.search: {park: "Acadia", difficulty: "easy", max_km: 8}}]}
  - {kind: command, say: "How high is Aconcagua?", calls: [{peaks.elevation: {mountain: "Aconcagua"}}]}
  - {kind: command, say: "When is high tide at Whitby on May 6, 2027?", calls: [{tides.table: {harbor: "Whitby", date: "2027-05-06"}}]}
  - {kind: command, say: "Which airport is closest to 33.4 degrees south, 70.6 degrees west?", calls: [{airports.nearest: {latitude: -33.4, longitude: -70.6}}]}
  - {kind: other_object, say: "Who first climbed Aconcagua?"}
  - {kind: other_object, say: "How warm will the sea be at Whitby on May 6, 2027?"}
  - {kind: other_object, say: "What is the entrance fee for Acadia?"}
---
tools:
  checked_bag_fee: ["Calculates an airline's charge for checked luggage.", {"airline": "str: The name of the airline.", "weights": "float[]: The weight of each bag in kilograms.", "prepaid?": "bool: Whether the fee is paid online in advance. Default is false."}]
cases:
  - {kind: command, say: "What does Finnair charge for two checked bags of 18 and 26 kg?", calls: [{checked_bag_fee: {airline: "Finnair", weights: [[18, 26]]}}]}
  - {kind: command, say: "Calculate the fee for one 21.5 kg suitcase on Iberia if I pay online in advance.", calls: [{checked_bag_fee: {airline: "Iberia", weights: [[21.5]], prepaid: true}}]}
  - {kind: command, say: "I am checking three bags of 20 kg each with Qantas. What will that cost?", calls: [{checked_bag_fee: {airline: "Qantas", weights: [[20, 20, 20]]}}]}
  - {kind: command, say: "Please find the prepaid luggage fee on KLM for bags weighing 12 and 30 kilograms.", calls: [{checked_bag_fee: {airline: "KLM", weights: [[12, 30]], prepaid: true}}]}
  - {kind: other_object, say: "What compensation does Finnair pay for a lost bag of 18 kg?"}
  - {kind: other_object, say: "On which carousel will my 20 kg bag from Qantas arrive?"}
  - {kind: unrelated, say: "When was the wheeled suitcase invented?"}
---
tools:
  get_plug_type: ["Returns the electrical plug types used in a country.", {"country": "str: The name of the country."}]
  find_embassy: ["Returns the address of one country's embassy in another.", {"home_country": "str: The country represented.", "host_country": "str: The country where the embassy stands.", "include_phone?": "bool: Whether to add the telephone number. Default is false."}]
cases:
  - {kind: command, say: "Which electrical plugs are used in Argentina?", calls: [{get_plug_type: {country: "Argentina"}}]}
  - {kind: command, say: "I am traveling to Malta and need to know what kind of power socket to expect.", calls: [{get_plug_type: {country: "Malta"}}]}
  - {kind: command, say: "Where is the embassy of Norway in Thailand?", calls: [{find_embassy: {home_country: "Norway", host_country: "Thailand"}}]}
  - {kind: command, say: "While in Morocco, I need the address and phone number of the embassy of Canada.", calls: [{find_embassy: {home_country: "Canada", host_country: "Morocco", include_phone: true}}]}
  - {kind: other_object, say: "What does electricity cost in Argentina?"}
  - {kind: other_object, say: "Who is the ambassador of Norway to Thailand?"}
  - {kind: unrelated, say: "What is diplomatic immunity?"}
