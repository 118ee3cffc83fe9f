import QtQuick 2.15

Still {
    picture: wallpaper.configuration.Image
    lock: wallpaper.configuration.Lock
}
