"""A copy of the graph in Neo4j."""
