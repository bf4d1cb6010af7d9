gambol_part(world USES math)
