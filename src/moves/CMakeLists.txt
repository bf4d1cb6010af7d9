gambol_part(moves USES motor)
set_target_properties(gambol_moves PROPERTIES UNITY_BUILD OFF)
