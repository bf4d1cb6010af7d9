gambol_part(model USES math)
