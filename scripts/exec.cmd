@rem Windows has no exec, by which "npm start" lets signals reach the server. Its shell finds this file in its place.
@%*
