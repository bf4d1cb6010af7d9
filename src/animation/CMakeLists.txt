gambol_part(animation USES character camera)
