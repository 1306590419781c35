"""Forms that are drawn from a schema, for a document that may be half written."""
