"""What a script can do: ai_say, ai_ask, ai_think and use_skill, and how to add to them."""
