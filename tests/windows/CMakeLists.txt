# These pass on every system, and are here for what Windows does differently.
gambol_test(windows LIBRARIES gambol::c gambol::io)
