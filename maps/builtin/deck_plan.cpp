#include "maps/builtin/deck_plan.h"

namespace crewpilot::builtin {
namespace {

using enum Console;

// Bots say these names in chat, where a colour word would be read as naming a player.
constexpr Room kRooms[] = {
    {"Bridge", {42, 232, 100, 82}, 22, {lattice, kNavy, kBlack, kBlue}},
    {"Observatory", {206, 140, 96, 68}, 8, {star_chart, kNavy, kBlack, kPink}},
    {"Library", {208, 242, 112, 62}, 0, {planks, kPlum, kBlack, kOrange}},
    {"Infirmary", {206, 340, 98, 66}, 4, {ward_tiles, kLavender, kNavy, kRed}},
    {"Garden", {346, 92, 132, 82}, 6, {lawn, kBrown, kSlate, kLime}},
    {"Atrium", {368, 214, 148, 116}, 24, {flagstones, kBrown, kPlum, kOrange}},
    {"Galley", {346, 376, 124, 78}, 0, {chequers, kGreen, kNavy, kPeach}},
    {"Laboratory", {524, 62, 102, 70}, 6, {honeycomb, kLavender, kNavy, kLime}},
    {"Workshop", {556, 172, 108, 60}, 0, {parquet, kSlate, kBlack, kOrange}},
    {"Waterworks", {556, 320, 100, 62}, 6, {mosaic, kLavender, kNavy, kBlue}},
    {"Cabins", {516, 420, 110, 68}, 0, {carpet, kPeach, kBrown, kPink}},
    {"Hangar", {672, 52, 134, 86}, 8, {tarmac, kLavender, kNavy, kOrange}},
    {"Cargo Hold", {672, 412, 134, 82}, 8, {tread, kBrown, kSlate, kOrange}},
    {"Engine Room", {728, 216, 112, 114}, 14, {grating, kPlum, kBlack, kRed}},
};

constexpr Rect kCorridors[] = {
    // The keel, from bow to stern.
    {138, 262, 74, 22},
    {316, 262, 56, 22},
    {512, 262, 220, 22},
    // Across the bow.
    {164, 176, 22, 198},
    {164, 176, 46, 22},
    {164, 352, 46, 22},
    // The starboard side, at the top.
    {298, 148, 56, 22},
    {424, 170, 24, 48},
    {474, 102, 54, 22},
    {622, 88, 54, 22},
    {578, 128, 22, 48},
    {622, 228, 22, 38},
    {696, 134, 22, 58},
    {696, 170, 88, 22},
    {762, 170, 22, 50},
    // The port side.
    {300, 380, 50, 22},
    {436, 326, 24, 54},
    {466, 428, 54, 22},
    {622, 452, 54, 22},
    {574, 280, 22, 44},
    {652, 352, 136, 22},
    {766, 326, 22, 48},
    {690, 352, 22, 64},
};

constexpr Station kStations[] = {
    // Bridge
    {"Plot the course", {72, 230}, kScope},
    {"Hail the harbour", {102, 230}, kDials},
    {"Trim the rudder", {84, 297}, kSwitches},
    // Observatory
    {"Chart a comet", {216, 138}, kScope},
    {"Develop the plates", {274, 138}, kFlasks},
    {"Wind the orrery", {272, 191}, kDials},
    // Library
    {"Index the logbooks", {256, 240}, kScreen},
    {"Rewind the tapes", {300, 240}, kRack},
    // Infirmary
    {"Mix a tonic", {214, 338}, kFlasks},
    {"Read the pulse chart", {280, 338}, kScreen},
    {"Boil the instruments", {216, 388}, kHatch},
    // Garden
    {"Water the seedlings", {356, 90}, kValve},
    {"Set the sun lamps", {450, 90}, kSwitches},
    {"Test the soil", {392, 157}, kFlasks},
    // Atrium
    {"Post the roster", {398, 212}, kScreen},
    {"Set the clocks", {468, 212}, kDials},
    // Galley
    {"Bake the bread", {354, 374}, kHatch},
    {"Brew the tea", {410, 374}, kValve},
    {"Count the rations", {354, 437}, kRack},
    // Laboratory
    {"Spin the samples", {534, 60}, kFlasks},
    {"Focus the microscope", {600, 60}, kScope},
    {"Record the results", {604, 115}, kScreen},
    // Workshop
    {"Charge the drills", {558, 170}, kSwitches},
    {"Fire the kiln", {644, 170}, kHatch},
    {"Sort the bolts", {562, 215}, kRack},
    // Waterworks
    {"Flush the filters", {606, 318}, kValve},
    {"Check the pressure", {632, 318}, kDials},
    {"Dose the cistern", {564, 364}, kFlasks},
    // Cabins
    {"Run the laundry", {520, 418}, kHatch},
    {"Sort the mail", {606, 418}, kRack},
    {"Dim the night lights", {522, 471}, kSwitches},
    // Hangar
    {"Fuel the skiff", {684, 50}, kValve},
    {"Test the beacon", {778, 50}, kScope},
    {"Cycle the bay doors", {780, 120}, kSwitches},
    // Cargo Hold
    {"Check the manifest", {722, 410}, kScreen},
    {"Weigh the freight", {780, 410}, kDials},
    {"Oil the hoist", {738, 477}, kValve},
    // Engine Room
    {"Tune the injectors", {742, 214}, kDials},
    {"Bleed the coolant", {804, 214}, kValve},
    {"Reset the breakers", {804, 312}, kSwitches},
    // Corridors
    {"Change a fuse", {676, 259}, kRack},
    {"Service the airlock", {728, 349}, kHatch},
};

constexpr Duct kDucts[] = {
    {"bow", 1, {116, 290}},        // Bridge
    {"bow", 2, {216, 194}},        // Observatory
    {"bow", 3, {252, 392}},        // Infirmary
    {"starboard", 1, {458, 156}},  // Garden
    {"starboard", 2, {534, 118}},  // Laboratory
    {"starboard", 3, {648, 218}},  // Workshop
    {"port", 1, {452, 402}},       // Galley
    {"port", 2, {608, 475}},       // Cabins
    {"port", 3, {612, 368}},       // Waterworks
    {"stern", 1, {730, 124}},      // Hangar
    {"stern", 2, {742, 308}},      // Engine Room
    {"stern", 3, {684, 478}},      // Cargo Hold
};

}  // namespace

std::span<const Room> rooms() { return kRooms; }
std::span<const Rect> corridors() { return kCorridors; }
std::span<const Station> stations() { return kStations; }
std::span<const Duct> ducts() { return kDucts; }

}  // namespace crewpilot::builtin
