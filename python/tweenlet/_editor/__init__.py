"""The timeline editor: a server on loopback that holds the project and decides everything, and a page that draws it."""
