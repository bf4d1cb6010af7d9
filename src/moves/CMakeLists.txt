gambol_part(moves USES motor)
