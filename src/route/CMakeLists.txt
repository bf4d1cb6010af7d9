gambol_part(route USES character)
