// The robot's pictures, one letter to a pixel. robot.twl.json says where each lies.

#pragma once

#include <cstdint>

inline constexpr int sheet_width = 64, sheet_height = 16;

inline constexpr char sheet[sheet_height][sheet_width + 1] = {
    "     yy           yy           yy           yy           yy     ",
    "     ##           ##           ##           ##           ##     ",
    " ##########   ##########   ##########   ##########   ########## ",
    "#ssssssssss# #ssssssssss# #ssssssssss# #ssssssssss# #ssssssssss#",
    "#ssseessees# #ssssssssss# #ssseessees# #ssseessees# #sssw#ssw#s#",
    "#ssseessees# #sss##ss##s# #ssseessees# #ssseessees# #sss#wss#ws#",
    "#ssssssssss# #ssssssssss# #ssssssssss# #ssssssssss# #ssssssssss#",
    "#sssss###ss# #sssss###ss# #sssss###ss# #sssss###ss# #sss#####ss#",
    " ##########   ##########   ##########   ##########   ########## ",
    "  #oooooo#     #oooooo#     #oooooo#   s #oooooo# s s #oooooo# s",
    "s##ooyyoo##s s##ooyyoo##s s##ooyyoo##s s##ooyyoo##s s##ooyyoo##s",
    "s #oooooo# s s #oooooo# s s #oooooo# s   #oooooo#     #oooooo#  ",
    "  ########     ########     ########     ########     ########  ",
    "   #s  #s       #s  #s      #s    #s     #s    #s     #s    #s  ",
    "   #s  #s       #s  #s     #s      #s    ###   ###   #s      #s ",
    "   ### ###      ### ###    ###     ###               ###     ###",
};

// As 0xAARRGGBB.
constexpr uint32_t color_of(char letter) {
    switch (letter) {
    case '#': return 0xff202030;
    case 's': return 0xffc0c8d8;
    case 'e': return 0xff1880e0;
    case 'o': return 0xfff09030;
    case 'y': return 0xfff8e048;
    case 'w': return 0xffffffff;
    default: return 0;
    }
}
