"""The four steps of the conversation: intake, requirements, diagnosis and fixes."""
