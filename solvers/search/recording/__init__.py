"""Recording a search for the Lab: its steps, and the source lines that each one ran."""
