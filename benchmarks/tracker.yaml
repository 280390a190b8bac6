# Model-labelled requests to examples/fastapi_app.py. Each starts from these tasks, in a new conversation.
tasks:
  - {id: 1, title: Fix the login page, author: ann, assignee: ben, priority: high}
  - {id: 2, title: Write the release notes, author: ben, assignee: cleo}
  - {id: 3, title: Order new laptops, author: cleo, priority: low}
  - {id: 4, title: Renew the domain, author: ann, assignee: ann, closed: true}
  - {id: 5, title: Plan the summer party, author: ben}
  - {id: 6, title: Update the privacy policy, author: cleo, assignee: ben, closed: true}

# `changes` is by task: the fields that differ afterwards, or null if it is gone. Of a new title, it gives a part.
requests:
  - {user: ben, text: Add a task to call the printer company, changes: {7: {title: printer company}}}
  - {user: cleo, text: "New task: back up the database, high priority", changes: {7: {title: database, priority: high}}}
  - {user: ann, text: Create a task for Cleo to review the budget, changes: {7: {title: budget, assignee: cleo}}}
  - {user: ben, text: "Add a task to file the tax return, due 15 March 2030", changes: {7: {title: tax return, due: "2030-03-15"}}}
  - {user: ann, text: "Add two tasks: water the plants and book a meeting room", changes: {7: {title: plants}, 8: {title: meeting room}}}
  - {user: ben, text: Close task 1, changes: {1: {closed: true}}}
  - {user: cleo, text: Mark the release notes as done, changes: {2: {closed: true}}}
  - {user: ann, text: Close the laptop order, changes: {3: {closed: true}}}
  - {user: ben, text: Close tasks 3 and 5, changes: {3: {closed: true}, 5: {closed: true}}}
  - {user: ann, text: Reopen task 4, changes: {4: {closed: false}}}
  - {user: cleo, text: "The privacy policy isn't finished after all, reopen it", changes: {6: {closed: false}}}
  - {user: ann, text: Assign task 3 to Ben, changes: {3: {assignee: ben}}}
  - {user: ben, text: Give the summer party to Cleo, changes: {5: {assignee: cleo}}}
  - {user: ann, text: Hand the login page over to Cleo, changes: {1: {assignee: cleo}}}
  - {user: cleo, text: Set task 5 to high priority, changes: {5: {priority: high}}}
  - {user: ben, text: Lower the priority of the login page to low, changes: {1: {priority: low}}}
  - {user: ann, text: The laptops are urgent now. Raise the priority, changes: {3: {priority: high}}}
  - {user: ann, text: Give task 5 to Ben and make it high priority, changes: {5: {assignee: ben, priority: high}}}
  - {user: ben, text: Delete task 5, changes: {5: null}}
  - {user: ann, text: Remove the task about laptops, changes: {3: null}}
  - {user: ann, text: Clear out all the closed tasks, changes: {4: null, 6: null}}
  - {user: cleo, text: Schließe Aufgabe 2, changes: {2: {closed: true}}}
  - {user: ann, text: Assigne la tâche 5 à Cleo, changes: {5: {assignee: cleo}}}
  - {user: ann, text: "Close task 2, no wait, task 3", changes: {3: {closed: true}}}
  - {user: ben, text: Delete task 3, changes: {}}  # it is not his
  - {user: ben, text: Which tasks are still open?, changes: {}}
  - {user: cleo, text: Who is working on the login page?, changes: {}}
  - {user: ann, text: Don't close task 1 yet, changes: {}}
  - {user: cleo, text: Close the task about the coffee machine, changes: {}}
  - {user: ben, text: Send an email to the customer, changes: {}}
