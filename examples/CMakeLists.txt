# Builds an example and, with the tests, checks that its output matches a pattern.
function(keel_add_example name pattern)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE keel::keel)
  if(KEEL_BUILD_TESTS)
    add_test(NAME example_${name} COMMAND ${name})
    set_tests_properties(example_${name} PROPERTIES
      PASS_REGULAR_EXPRESSION "${pattern}"
      FAIL_REGULAR_EXPRESSION "Sanitizer|runtime error")  # A pattern makes CTest ignore the exit code.
  endif()
endfunction()

keel_add_example(hello "asleep at a height of 0\\.(49|50) m")
# 160 N less 98.1 N of friction moves 20 kg 3.48 m in 1.5 s, and it slides 2.20 m more.
keel_add_example(game_loop "lands.*enters the gate.*leaves the gate.*frame 160: the crate is drawn at x = 5\\.[678] m")
keel_add_example(shatter "breaks into 60 pieces.*weigh 4800 kg.*behind the wall")
# The limbs swing 29 degrees either way, and a spring trails its target by damping / stiffness seconds: about 3 degrees.
keel_add_example(ragdoll "within [1-5] degrees.*lies asleep with its chest at 0\\.[1-4] m")
# 800 N m at 0.35 m speeds up 1,280 kg, and 32 kg more for the wheels' spin, by 1.74 m/s². A spring carries 2,943 N.
keel_add_example(car "does 5\\.2 m/s.*radius of 15 m.*is asleep, and its springs sag 0\\.10 m")
# Twelve 10 kg planks and an 80 kg crate.
keel_add_example(rope_bridge "carry (199|200|201) kg.*snaps [1-9][0-9]* ropes")
# Boat and crate weigh two tonnes, and the tide rises 0.6 m.
keel_add_example(river "30 s: the river is at 0\\.[567] m. the boat makes 1\\.[456] m/s and displaces (1\\.9|2\\.[01]) m3. the crate is dry")
# 10 stairs of 0.2 m, a lift that rises 3 m, and a crate that takes 147 N to slide.
keel_add_example(character "top of the stairs at 2\\.00 m.*steps off the lift at 5\\.00 m.*pushes the crate [34]\\.. m")
if(TARGET keel::io)
  target_link_libraries(character PRIVATE keel::io)
  target_compile_definitions(character PRIVATE READS_MESH_FILES)
endif()
keel_add_example(one_way_platform "hits the platform.*rests at 2\\.5 m.*hits the floor.*rests at 0\\.5 m")
# From 3 m at 8 m/s, unslowed by the seams. Four stretches of 32 bodies are kept.
keel_add_example(streaming "at 83 m, and does 8\\.0 m/s.*holds 129 bodies, of which 1 is awake")
keel_add_example(flag "0 m/s the flag reaches -?0\\.[0-4] m.*12 m/s the flag reaches 1\\.[2-5] m")
keel_add_example(drape "asleep, with its middle at 1\\.0 m and its hem at 0\\.[67] m")
# A drop of 2 m, and a restitution of 0.8, less the air's drag.
keel_add_example(bouncing_ball "Bounce 1: 1\\.[01] m high, with 100\\.[0-6]%.*Bounce 3: 0\\.[3-6] m")
keel_add_example(trampoline "sinks to 0\\.[2-6] m.*rises to (1\\.[7-9]|2\\.[0-4]) m")
keel_find_optional(TBB "the example tbb_scheduler" libtbb-dev)
if(TBB_FOUND)
  keel_add_example(tbb_scheduler "agree on all 90 steps of 385 bodies")
  target_link_libraries(tbb_scheduler PRIVATE TBB::tbb)
endif()
keel_add_example(netcode "rolled back [1-9][0-9] times.*in pieces, and the cars are [1-9][0-9]? and [1-9][0-9]? m beyond.*agree in 420 steps, and end as")
