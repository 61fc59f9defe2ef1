"""The Patchwork API: wire models, credentials, client and push."""
