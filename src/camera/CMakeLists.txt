gambol_part(camera USES character)
