gambol_test(backends LIBRARIES gambol_stage gambol::conformance)
