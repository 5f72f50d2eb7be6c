cmake_minimum_required(VERSION 3.20)
project(porting LANGUAGES C)
find_package(glsl2cuda REQUIRED)

add_executable(embed embed.c)
target_link_libraries(embed PRIVATE glsl2cuda::run)

include(CheckLanguage)
check_language(CUDA)
if(CMAKE_CUDA_COMPILER)
  enable_language(CUDA)

  add_executable(launch launch.cu)
  glsl2cuda_add_shader(launch rings.glsl)

  add_executable(terrain terrain.cu)
  glsl2cuda_add_shader(terrain noise.glsl LIBRARY)

  add_executable(sample sample.cu)
  glsl2cuda_add_shader(sample blur.glsl LIBRARY)
endif()
