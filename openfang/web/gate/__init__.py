"""Pure decisions about payments, domains and secrets."""
