tools:
  stats.percentile: ["Returns a percentile of a list of numbers.", {"values": "float[]: The observations.", "percentile": "float: The percentile, from 0 to 100.", "method?": "linear|nearest: How to interpolate. Default is linear."}]
cases:
  - {kind: command, say: "What is the 90th percentile of 14, 22, 9, 31 and 27?", calls: [{stats.percentile: {values: [[14, 22, 9, 31, 27]], percentile: 90}}]}
  - {kind: command, say: "Find the median of 3.2, 8.1, 5.5 and 6.4.", calls: [{stats.percentile: {values: [[3.2, 8.1, 5.5, 6.4]], percentile: 50}}]}
  - {kind: command, say: "Using the nearest method, compute the 35th percentile of 120, 95, 143 and 110.", calls: [{stats.percentile: {values: [[120, 95, 143, 110]], percentile: 35, method: "nearest"}}]}
  - {kind: command, say: "Please determine the first quartile of the scores 61, 74, 88, 79 and 92.", calls: [{stats.percentile: {values: [[61, 74, 88, 79, 92]], percentile: 25}}]}
  - {kind: other_object, say: "What is the variance of 14, 22, 9, 31 and 27?"}
  - {kind: other_object, say: "Please draw a histogram of the scores 61, 74, 88, 79 and 92."}
  - {kind: unrelated, say: "Who introduced the box plot?"}
---
tools:
  pearson_correlation: ["Computes the correlation coefficient of two series.", {"x": "float[]: The first series.", "y": "float[]: The second series, of equal length."}]
  moving_average: ["Smooths a series with a simple moving average.", {"series": "float[]: The values in order.", "window?": "int: Number of points averaged. Default is 3."}]
cases:
  - {kind: command, say: "What is the correlation between 2, 5, 7, 11 and 30, 41, 55, 70?", calls: [{pearson_correlation: {x: [[2, 5, 7, 11]], y: [[30, 41, 55, 70]]}}]}
  - {kind: command, say: "How strongly do the ages 21, 34, 58 correlate with the pulse rates 66, 71, 78?", calls: [{pearson_correlation: {x: [[21, 34, 58]], y: [[66, 71, 78]]}}]}
  - {kind: command, say: "Smooth the series 8, 12, 9, 15, 13, 18 with a window of four.", calls: [{moving_average: {series: [[8, 12, 9, 15, 13, 18]], window: 4}}]}
  - {kind: command, say: "Please compute the moving average of 1.5, 2.25, 1.75 and 3.", calls: [{moving_average: {series: [[1.5, 2.25, 1.75, 3]]}}]}
  - {kind: other_object, say: "What is the least common multiple of 8, 12, 9 and 15?"}
  - {kind: other_object, say: "Compute the Fourier transform of the series 2, 5, 7, 11."}
  - {kind: unrelated, say: "Why does correlation not imply causation?"}
---
tools:
  surveySampleSize: ["Calculates how many respondents a survey needs.", {"margin": "float: Margin of error as a decimal, e.g. 0.05 for 5%.", "confidence?": "float: Confidence level as a decimal. Default is 0.95.", "population?": "int: Size of the population. Default is unlimited."}]
cases:
  - {kind: command, say: "How many respondents are needed for a margin of error of 3%?", calls: [{surveySampleSize: {margin: 0.03}}]}
  - {kind: command, say: "Find the sample size for 99% confidence and a 2.5% margin of error.", calls: [{surveySampleSize: {margin: 0.025, confidence: 0.99}}]}
  - {kind: command, say: "Our town has 18,000 residents. How many must we poll for a 4 percent margin of error?", calls: [{surveySampleSize: {margin: 0.04, population: 18000}}]}
  - {kind: command, say: "For 2,300 employees, what sample gives a margin of 0.06 at a confidence level of 0.9?", calls: [{surveySampleSize: {margin: 0.06, confidence: 0.9, population: 2300}}]}
  - {kind: other_object, say: "How much would it cost to mail a survey to 18,000 residents?"}
  - {kind: other_object, say: "Which questions should a satisfaction survey of 2,300 employees contain?"}
  - {kind: unrelated, say: "When was the first opinion poll conducted?"}
---
tools:
  db.countRows: ["Returns the number of rows in a table.", {"table": "str: The name of the table."}]
  db.exportTable: ["Exports a table to a file.", {"table": "str: The name of the table.", "format?": "csv|json|parquet: The file format. Default is csv.", "columns?": "str[]: The columns to include. Default is all."}]
  db.createIndex: ["Creates an index on a table.", {"table": "str: The name of the table.", "columns": "str[]: The indexed columns in order.", "unique?": "bool: Whether values must be unique. Default is false."}]
cases:
  - {kind: command, say: "How many records does the shipments table contain?", calls: [{db.countRows: {table: "shipments"}}]}
  - {kind: command, say: "Export the table invoices in Parquet format.", calls: [{db.exportTable: {table: "invoices", format: "parquet"}}]}
  - {kind: command, say: "Please export the columns sku and price of the products table as JSON.", calls: [{db.exportTable: {table: "products", format: "json", columns: [["sku", "price"]]}}]}
  - {kind: command, say: "Create a unique index on tenant_id and email in the members table.", calls: [{db.createIndex: {table: "members", columns: [["tenant_id", "email"]], unique: true}}]}
  - {kind: other_object, say: "Which users have permission to read the shipments table?"}
  - {kind: other_object, say: "When was the invoices table last backed up?"}
  - {kind: unrelated, say: "Who proposed the relational model?"}
---
tools:
  text.sentiment: ["Rates a text as positive, neutral or negative.", {"text": "str: The text to be rated.", "include_score?": "bool: Whether to add a numeric score. Default is false."}]
cases:
  - {kind: command, say: "What is the sentiment of 'The parcel arrived late and damaged'?", calls: [{text.sentiment: {text: "The parcel arrived late and damaged"}}]}
  - {kind: command, say: "Rate the sentiment of 'Our waiter was wonderful' and include a numeric score.", calls: [{text.sentiment: {text: "Our waiter was wonderful", include_score: true}}]}
  - {kind: command, say: "Is the comment 'I expected far more from this sequel' positive or negative?", calls: [{text.sentiment: {text: "I expected far more from this sequel"}}]}
  - {kind: command, say: "Please analyze the sentiment of the review 'Setup took two minutes', with a score.", calls: [{text.sentiment: {text: "Setup took two minutes", include_score: true}}]}
  - {kind: other_object, say: "Translate 'The parcel arrived late and damaged' into Dutch."}
  - {kind: other_object, say: "How many syllables are in 'Our waiter was wonderful'?"}
  - {kind: unrelated, say: "What is the Turing test?"}
---
tools:
  binomial_probability: ["Returns the probability of an exact number of successes in independent trials.", {"trials": "int: The number of trials.", "successes": "int: The number of successes.", "p": "float: The chance of success per trial, from 0 to 1."}]
  z_score: ["Standardizes an observation.", {"value": "float: The observed value.", "mean": "float: The mean of the distribution.", "std_dev": "float: The standard deviation."}]
cases:
  - {kind: command, say: "What is the probability of exactly 9 heads in 14 tosses of a fair coin?", calls: [{binomial_probability: {trials: 14, successes: 9, p: 0.5}}]}
  - {kind: command, say: "If 4% of parts are faulty, how likely is it that none of 60 parts is faulty?", calls: [{binomial_probability: {trials: 60, successes: 0, p: 0.04}}]}
  - {kind: command, say: "Find the z-score of 183 given a mean of 171 and a standard deviation of 7.5.", calls: [{z_score: {value: 183, mean: 171, std_dev: 7.5}}]}
  - {kind: command, say: "Scores average 64 with a standard deviation of 9. How many deviations from the mean is a score of 49?", calls: [{z_score: {value: 49, mean: 64, std_dev: 9}}]}
  - {kind: other_object, say: "How much does it cost to replace 4 faulty parts out of 60?"}
  - {kind: other_object, say: "What is the skewness of my data if its mean is 171 and its standard deviation is 7.5?"}
  - {kind: unrelated, say: "Who was Thomas Bayes?"}
---
tools:
  census.median_income: ["Retrieves the median household income of a US city.", {"location": "str: The place in the format \"City, State\", e.g. \"Reno, NV\".", "year?": "int: The survey year. Defaults to the latest available."}]
cases:
  - {kind: command, say: "What was the median household income of Toledo, Ohio in 2018?", calls: [{census.median_income: {location: ["Toledo, OH", "Toledo, Ohio"], year: 2018}}]}
  - {kind: command, say: "Please retrieve the median income for Eugene, OR.", calls: [{census.median_income: {location: "Eugene, OR"}}]}
  - {kind: command, say: "How much did the median household in Laredo, TX earn in 2012?", calls: [{census.median_income: {location: "Laredo, TX", year: 2012}}]}
  - {kind: command, say: "I need the median household income of Burlington in Vermont.", calls: [{census.median_income: {location: ["Burlington, VT", "Burlington, Vermont"]}}]}
  - {kind: other_object, say: "What was the median age in Toledo, Ohio in 2018?"}
  - {kind: other_object, say: "How many households were there in Laredo, TX in 2012?"}
  - {kind: unrelated, say: "Why is a census held every ten years?"}
---
tools:
  hash_text: ["Computes the digest of a string.", {"text": "str: The input string.", "algorithm?": "sha256|sha1|md5: The hash function. Default is sha256."}]
  convert_base: ["Rewrites an integer in another number base.", {"digits": "str: The number as written.", "from_base": "int: The base of the input.", "to_base": "int: The base of the output."}]
  random_integers: ["Generates random whole numbers in a range.", {"low": "int: The smallest allowed value.", "high": "int: The largest allowed value.", "count?": "int: How many to generate. Default is 1."}]
  sort_strings: ["Sorts strings alphabetically.", {"items": "str[]: The strings to sort.", "descending?": "bool: Whether to reverse the order. Default is false."}]
cases:
  - {kind: command, say: "Compute the MD5 digest of 'blue harbor'.", calls: [{hash_text: {text: "blue harbor", algorithm: "md5"}}]}
  - {kind: command, say: "What is the hexadecimal number 3FA in binary?", calls: [{convert_base: {digits: "3FA", from_base: 16, to_base: 2}}]}
  - {kind: command, say: "Generate seven random integers between 10 and 250.", calls: [{random_integers: {low: 10, high: 250, count: 7}}]}
  - {kind: command, say: "Sort pear, fig, quince and apple in reverse alphabetical order.", calls: [{sort_strings: {items: [["pear", "fig", "quince", "apple"]], descending: true}}]}
  - {kind: other_object, say: "Which prime numbers lie between 10 and 250?"}
  - {kind: other_object, say: "Compress the string 'blue harbor' with gzip."}
  - {kind: unrelated, say: "Why does a byte have eight bits?"}
---
tools:
  render_pie_chart: ["Draws a pie chart from labeled values.", {"labels": "str[]: The name of each slice.", "values": "float[]: The size of each slice, in the same order.", "title?": "str: The heading of the chart. Default is none."}]
cases:
  - {kind: command, say: "Draw a pie chart with rent at 1200, food at 450 and transport at 180.", calls: [{render_pie_chart: {labels: [["rent", "food", "transport"]], values: [[1200, 450, 180]]}}]}
  - {kind: command, say: "Create a pie chart titled 'Votes' for Ana, Ben and Chloe with 41, 35 and 24.", calls: [{render_pie_chart: {labels: [["Ana", "Ben", "Chloe"]], values: [[41, 35, 24]], title: "Votes"}}]}
  - {kind: command, say: "Please show 62.5 for mobile and 37.5 for desktop as a pie chart.", calls: [{render_pie_chart: {labels: [["mobile", "desktop"]], values: [[62.5, 37.5]]}}]}
  - {kind: command, say: "I need a pie chart named 'Harvest' in which wheat is 80 and barley is 55.", calls: [{render_pie_chart: {labels: [["wheat", "barley"]], values: [[80, 55]], title: "Harvest"}}]}
  - {kind: other_object, say: "Forecast next year's harvest if wheat was 80 and barley was 55."}
  - {kind: other_object, say: "Is the difference between 41 and 35 votes statistically significant?"}
  - {kind: unrelated, say: "Who is credited with inventing the pie chart?"}
---
tools:
  ml.trainClassifier: ["Trains a classification model on a stored dataset.", {"dataset": "str: The name of the dataset.", "target": "str: The column to predict.", "test_fraction?": "float: Share of rows held out, as a decimal. Default is 0.2."}]
  ml.f1Score: ["Computes the F1 score from prediction counts.", {"true_positives": "int: Correct positive predictions.", "false_positives": "int: Incorrect positive predictions.", "false_negatives": "int: Missed positive cases."}]
cases:
  - {kind: command, say: "Train a classifier on the dataset telco_2026 to predict the column churned.", calls: [{ml.trainClassifier: {dataset: "telco_2026", target: "churned"}}]}
  - {kind: command, say: "Using loan_book, train a model to predict defaulted and hold out 30% of the rows.", calls: [{ml.trainClassifier: {dataset: "loan_book", target: "defaulted", test_fraction: 0.3}}]}
  - {kind: command, say: "What is the F1 score for 84 true positives, 11 false positives and 19 false negatives?", calls: [{ml.f1Score: {true_positives: 84, false_positives: 11, false_negatives: 19}}]}
  - {kind: command, say: "My model had no false positives, 6 false negatives and 40 true positives. Please compute its F1 score.", calls: [{ml.f1Score: {true_positives: 40, false_positives: 0, false_negatives: 6}}]}
  - {kind: other_object, say: "Under which license was the dataset telco_2026 published?"}
  - {kind: other_object, say: "How much GPU memory does a model with 84 million parameters need?"}
  - {kind: unrelated, say: "Who coined the term machine learning?"}
