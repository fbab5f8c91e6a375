/** All that the terminal's page ever posts to the window. While it has the focus, the window hears no key. */
export const HIDE_DRAWER = "hideDrawer";
