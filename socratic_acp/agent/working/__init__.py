"""Working in the vault: recall, the agent, the intent dialogue, publishing."""
